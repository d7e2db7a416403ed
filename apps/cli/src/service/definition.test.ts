import { expect, test } from "vitest";
import { launchdPlist, systemdUnit } from "./definition.ts";

const service = {
  name: "switchyard",
  node: "/opt/my $node 100%/node",
  program: '/opt/a "b" $c %h\\/switchyard.js',
  home: "/srv/R&D <$x> 50%",
  searchPath: "/usr/bin",
};

test("systemd expands nothing in a path, and does not restart on a bad configuration", () => {
  expect(systemdUnit(service).split("\n")).toEqual(
    expect.arrayContaining([
      String.raw`ExecStart="/opt/my $node 100%%/node" "/opt/a \"b\" $$c %%h\\/switchyard.js" start`,
      'Environment="SWITCHYARD_HOME=/srv/R&D <$x> 50%%"',
      "RestartPreventExitStatus=78",
      "WantedBy=default.target",
    ]),
  );
});

test("a service of the whole machine names its account", () => {
  expect(systemdUnit({ ...service, account: "yard" })).toMatch(/^User=yard$[^]*^WantedBy=multi-user.target$/m);
  expect(launchdPlist({ ...service, account: "yard" }, "/log")).toContain("<key>UserName</key> <string>yard</string>");
});

test("a path stays text in a plist", () => {
  expect(launchdPlist(service, "/log")).toContain("<string>/srv/R&amp;D &lt;$x&gt; 50%</string>");
});

test("a path that a unit cannot hold is refused", () => {
  expect(() => systemdUnit({ ...service, home: "/a\nUser=root" })).toThrow("control character");
  expect(() => systemdUnit({ ...service, node: "/it's/node" })).toThrow("a quote");
});
