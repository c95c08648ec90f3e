/** Knows every proxy that the program makes, because nothing else can tell one without a trap. */

import {
  apply,
  bare,
  construct,
  defineHidden,
  intercept,
  SafeWeakMap,
  standIns,
} from "./primordials.ts";

export const proxyTargets = new SafeWeakMap<object, object>();

/** The `Proxy` that the program gets. */
export function knownProxies(global: object): void {
  intercept(Proxy, "revocable", (revocable, receiver, values) => {
    const made: { proxy: object } = apply(revocable, receiver, values);
    proxyTargets.set(made.proxy, values[0] as object);
    return made;
  });
  const handler: ProxyHandler<ProxyConstructor> = bare({
    construct(original, values) {
      const proxy: object = construct(original, values);
      proxyTargets.set(proxy, values[0]);
      return proxy;
    },
  });
  const standIn = new Proxy(Proxy, handler);
  standIns.set(standIn, Proxy);
  defineHidden(global, "Proxy", standIn);
}
