import { DurableObject } from "cloudflare:workers";
import { isFormerOwnerToken } from "../../features/access/holders.ts";
import type { JobKind } from "../../features/jobs/jobs.ts";
import { type Caller, credentialOf } from "../../model/access/caller.ts";
import { DeskError, forCaller } from "../../model/errors/desk-error.ts";
import type { ErrorWording } from "../../model/errors/wording.ts";
import { minuteMs } from "../../model/time/zone.ts";
import { StillUpgrading } from "../../store/desk/data-format.ts";
import { backOff, readDirectly, type Visit, withDesk, writeDirectly } from "../../store/desk/desk.ts";
import type { Env } from "../../store/env.ts";
import { removeFiles } from "../../store/files/folders.ts";
import type { LoadedJob } from "../../store/jobs/rows.ts";
import { jobToRun, markFailed, recordStep } from "../../store/jobs/rows.ts";
import type { Statement } from "../../store/sql/statement.ts";

const startWithinMs = 30_000;
const maxFailuresInARow = 6;
const maxLossesInARow = 40;
/** Each lost race quarters the next step, down to this share of a full one, and each step won doubles it. */
const smallestShare = 2 ** -11;

/** A job acts for whoever started it, so it stops with their token, as if it were cancelled. */
function requireLiveToken(env: Env, job: LoadedJob, caller: Caller): void {
  const ended = job.token_has_ended || isFormerOwnerToken(env, credentialOf(caller));
  if (ended && !JSON.parse(job.state)?.mustFinish) {
    throw new DeskError("job_lost_its_token");
  }
}

/** Drives one job, a step per alarm: each alarm is an invocation of its own, with its own limits on queries and CPU. */
export abstract class JobObject extends DurableObject<Env> {
  protected abstract readonly kinds: readonly JobKind[];
  readonly #memory = new Map<string, unknown>();
  #share = 1;
  #losses = 0;

  async expect(id: string): Promise<void> {
    this.ctx.storage.kv.put("job", id);
    await this.ctx.storage.setAlarm(Date.now() + startWithinMs);
  }

  async wake(): Promise<void> {
    await this.ctx.storage.setAlarm(Date.now());
  }

  /** Makes this object the keeper of some files instead, which it removes at a time. */
  async expire(prefix: string, at: number): Promise<void> {
    this.ctx.storage.kv.put("files", prefix);
    await this.ctx.storage.setAlarm(at);
  }

  override async alarm(): Promise<void> {
    const { storage } = this.ctx;
    try {
      const files = storage.kv.get<string>("files");
      if (files) await removeFiles(this.env, files);
      if (files || !(await this.#advance())) {
        this.#memory.clear();
        return await storage.deleteAll();
      }
      storage.kv.delete("failures");
      await this.wake();
    } catch (error) {
      this.#memory.clear();
      if (error instanceof StillUpgrading) return this.wake();
      const failures = (storage.kv.get<number>("failures") ?? 0) + 1;
      storage.kv.put("failures", failures);
      const { wording } = forCaller(error);
      const hopeless = (error instanceof DeskError && error.fault !== "conflict") || failures >= maxFailuresInARow;
      await storage.setAlarm(Date.now() + Math.min(minuteMs, 250 * 2 ** failures));
      if (hopeless) await this.#fail(wording);
    }
  }

  #load(): Statement<LoadedJob> {
    return jobToRun(this.ctx.storage.kv.get<string>("job") ?? "");
  }

  /** Runs the next step; false once there is none. */
  async #advance(): Promise<boolean> {
    const [[job]] = await readDirectly(this.env, this.#load());
    if (!job) return false;
    const kind = this.kinds.find(({ kind }) => kind === job.kind);
    const visit: Visit = {
      env: this.env,
      caller: JSON.parse(job.caller),
      origin: "",
      waitUntil: (work) => this.ctx.waitUntil(work),
    };
    if (job.status !== "running") {
      await kind?.cleanUp?.(this.env, JSON.parse(job.state), visit);
      return false;
    }
    if (!kind) throw new DeskError("unknown_job_kind", { kind: job.kind });
    requireLiveToken(this.env, job, visit.caller);
    let tried = false;
    await withDesk(visit, async (desk) => {
      // A second try is left to the next alarm, as this one has used up its share of queries.
      if (tried) return this.#giveWay();
      const [[current]] = await desk.read(this.#load());
      if (current?.status !== "running") return;
      tried = true;
      await kind.step(desk, {
        jobId: job.id,
        state: JSON.parse(current.state),
        memory: this.#memory,
        storage: this.ctx.storage,
        portion: (full) => Math.ceil(full * this.#share),
        checkpoint: (next) => recordStep(current, next),
      });
      this.#share = Math.min(1, this.#share * 2);
      this.#losses = 0;
    });
    return true;
  }

  async #giveWay(): Promise<void> {
    this.#share = Math.max(smallestShare, this.#share / 4);
    if (++this.#losses > maxLossesInARow) {
      throw new DeskError("job_overtaken");
    }
    await backOff(this.#losses);
  }

  async #fail(wording: ErrorWording): Promise<void> {
    await writeDirectly(this.env, markFailed(this.ctx.storage.kv.get<string>("job") ?? "", wording));
    await this.wake();
  }
}
