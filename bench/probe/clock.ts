export const realNow = Date.now;

let aheadMs = 0;

export function moveClock(ms: number) {
  aheadMs += ms;
}

Date.now = () => realNow() + aheadMs;
globalThis.Date = new Proxy(Date, {
  construct: (target, values, subclass) => Reflect.construct(target, values.length ? values : [Date.now()], subclass),
});

/** The runtime rings alarms by the real clock, so an object's times are translated to it and back. */
export function translateAlarms(storage: DurableObjectStorage) {
  const [set, get] = [storage.setAlarm.bind(storage), storage.getAlarm.bind(storage)];
  storage.setAlarm = (time, options) => set(Math.max(1, Number(time) - aheadMs), options);
  storage.getAlarm = (options) => get(options).then((time) => time && time + aheadMs);
}
