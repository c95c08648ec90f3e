import { test as base } from "@playwright/test";
import { hostSite } from "./hosts.ts";

/** `staticSite` is the address of the built site on a plain file host, under a sub-path. */
export const test = base.extend<{ staticSite: string }>({
  staticSite: async ({ baseURL: _ }, use) => {
    const site = await hostSite();
    await use(site.address);
    site.close();
  },
});
