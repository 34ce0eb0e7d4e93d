/** What the running test has arranged, and what the Worker has done since. Objects share the Worker's isolate here. */
function blank() {
  return {
    desk: Symbol(),
    vars: {},
    now: null,
    faults: [],
    /** The binding and moment of each call that was made to fail. */
    struck: [],
    violations: [],
    /** What the send_email binding has taken, each with the id that it gave. */
    sentMail: [],
    usage: { batches: 0, statements: 0, rowsRead: 0, rowsWritten: 0, kvReads: 0, kvWrites: 0 },
    /** While a test counts round trips: how many it allows, how many have ended in a row, and the calls held back. */
    trips: null,
    /** The binding and id of each object that has run. */
    objects: new Map(),
    /** What a dump holds for each object that has not run yet. */
    objectsToLoad: new Map(),
    /** The alarm of each object that has one, by the desk's clock. */
    alarms: new Map(),
    /** The product's view of the bindings. A new one per desk ends whatever the product caches by binding. */
    env: undefined,
  };
}

export const state = blank();

export function resetState(arranged) {
  Object.assign(state, blank(), arranged);
}
