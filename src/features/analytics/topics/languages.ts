import type { Glossary } from "../../../model/search/glossary.ts";
import { isUnspaced } from "../../../model/search/tokens.ts";
import type { SampledTicket } from "../../../store/analytics/text-samples.ts";
import { shareSurprise, surpriseNeeded } from "../significance.ts";
import { meaningsIn, mentions } from "./meanings.ts";
import type { Mentions } from "./mentions.ts";
import { alternating, type Cluster } from "./merge.ts";

const things = ["product", "carrier"] as const;
const facts = [...things, "issue_type"] as const;

/** A topic is about a product, a carrier or an issue type that this share of its tickets have. */
const concentration = 0.7;

type About = Partial<Record<(typeof facts)[number], string>>;

function aboutOf({ ticketNos }: Mentions, sample: readonly SampledTicket[]): About {
  const numbers = new Set(ticketNos);
  const own = sample.filter(({ ticket_no }) => numbers.has(ticket_no));
  const about: About = {};
  for (const fact of facts) {
    for (const [value, { length }] of Map.groupBy(own, (ticket) => ticket[fact])) {
      if (value === null || length < concentration * own.length) continue;
      const elsewhere = sample.filter((ticket) => ticket[fact] === value).length - length;
      const surprise = shareSurprise(length, own.length, elsewhere, sample.length - own.length);
      if (surprise >= surpriseNeeded(1)) about[fact] = value;
    }
  }
  return about;
}

const isChinese = ({ lead }: Cluster<Mentions>): boolean => [...lead.term].some(isUnspaced);

const isNew = ({ lead }: Cluster<Mentions>): boolean => lead.before <= lead.count / 5;

/** For each meaning in one topic's name, whether the other topic has it too. */
function echoes(one: Cluster<Mentions>, other: Cluster<Mentions>, glossary: Glossary): boolean[] {
  const terms = [other.lead, ...other.related].map(({ term }) => term);
  return meaningsIn(one.lead.term, glossary).map((words) =>
    words.some((word) => terms.some((term) => mentions(term, word))),
  );
}

/** A new term says more of the trouble than a familiar one, such as the name of its product. */
function pairOf<Phrase extends Mentions>(one: Cluster<Phrase>, other: Cluster<Phrase>): Cluster<Phrase> {
  const [first, second] = isNew(other) && !isNew(one) ? [other, one] : [one, other];
  return { lead: first.lead, twin: second.lead, related: alternating(first.related, second.related) };
}

/**
 * Gives a topic its `twin` in the other language, which then has no row of its own. Their tickets differ, so two are
 * joined if the glossary translates their names, or if the `sample` shows them to be about the same product, carrier or
 * issue type. Other meanings, products or carriers keep them apart.
 */
export function joinLanguages<Phrase extends Mentions>(
  clusters: readonly Cluster<Phrase>[],
  glossary: Glossary,
  sample: readonly SampledTicket[] = [],
): Cluster<Phrase>[] {
  const about = new Map(clusters.map((cluster) => [cluster, aboutOf(cluster.lead, sample)]));
  const likeness = (one: Cluster<Phrase>, other: Cluster<Phrase>): number => {
    if (isChinese(one) === isChinese(other)) return 0;
    const shared = things
      .map((fact) => [about.get(one)?.[fact], about.get(other)?.[fact]])
      .filter((values) => !values.includes(undefined))
      .map(([own, others]) => own === others);
    const [there, back] = [echoes(one, other, glossary), echoes(other, one, glossary)];
    const echoed = [...there, ...back];
    const meanOtherThings = there.length > 0 && back.length > 0 && !echoed.includes(true);
    if (shared.includes(false) || meanOtherThings) return 0;
    // Many everyday troubles share a type, so it links only two that are both new.
    const type = about.get(one)?.issue_type;
    const sameType = type !== undefined && type === about.get(other)?.issue_type && isNew(one) && isNew(other);
    const translated = echoed.length > 0 && !echoed.includes(false);
    return 4 * Number(translated) + 2 * Number(shared.length > 0) + Number(sameType);
  };
  const waiting = new Set(clusters);
  const joined: Cluster<Phrase>[] = [];
  for (const cluster of waiting) {
    waiting.delete(cluster);
    const [nearest] = [...waiting]
      .map((other) => ({ other, likeness: likeness(cluster, other) }))
      .filter(({ likeness }) => likeness > 0)
      .sort((one, other) => other.likeness - one.likeness);
    const twin = nearest?.other;
    if (twin) waiting.delete(twin);
    joined.push(twin ? pairOf(cluster, twin) : cluster);
  }
  return joined;
}
