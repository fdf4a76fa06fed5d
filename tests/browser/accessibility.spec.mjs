import { test } from "./planner.mjs";

const PLACES = ["preset=inbox&rf=1&window=1h&racks=x", "preset=messaging&open=3&t2.row=x", "preset=messaging&tab=cost", "preset=chat&tab=working", "preset=feed&tab=schema", "preset=inbox&tab=failure&down=1.1,1.2.1,2", "preset=cars&tab=cost", "preset=inbox&rate=10k to 30k/s&tab=range", "tab=aloud", "preset=profiles&tab=benchmark", "preset=messaging&view=order", "view=help", "view=describe&describe.sources=9k&describe.each=hourly&describe.text=1KB&describe.kept=1y", "view=cluster", "view=cluster&cluster_nodes=12&cluster_disk=2TB&cluster_load=1.2TB&cluster_growth=9GB&cluster_down=1&cluster.2.table=200GB&cluster.2.ttl=x", "view=practice", "view=practice&drill=cars", "view=practice&drill=sheet"];

// 720 px is a desktop at 200% zoom.
for (const [colorScheme, width] of [["light", 1440], ["dark", 360], ["light", 720]]) {
  for (const place of PLACES) {
    test(`${place}, ${colorScheme}, ${width} px`, async ({ planner, page }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 900 });
      await planner.open(place);
      await page.locator(".loading").waitFor({ state: "detached" });
      await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
      await planner.isAccessible();
    });
  }
}
