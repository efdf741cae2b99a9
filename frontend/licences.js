import { existsSync, readdirSync, readFileSync } from "node:fs";

export const LICENCES = "assets/licences.txt";

const at = (path) => new URL(path, import.meta.url);
const read = (path) => readFileSync(at(path), "utf8").trim();

/** Vite sees neither what a prebuilt package has inlined, nor a package that is only CSS. */
function otherDependencies(listed) {
  const { packages } = JSON.parse(read("package-lock.json"));
  return Object.entries(packages).flatMap(([folder, { version, license, dev, devOptional }]) => {
    const heading = `## ${folder.split("node_modules/").at(-1)} - ${version}`;
    if (!folder || dev || devOptional || listed.includes(heading) || !existsSync(at(folder)))
      return [];
    const files = readdirSync(at(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [
      `${heading} (${license ?? "see the package"})`,
      ...files.map((file) => read(`${folder}/${file}`)),
    ];
  });
}

/** Swagger UI declares none of the packages inside it, and comes with these notices for them. */
function insideSwagger() {
  const own = (file) => read(`node_modules/swagger-ui-dist/${file}`);
  const names = own("log.es-bundle-sizes.swagger-ui.txt").match(/^[@\w][^:]*/gm);
  return [
    "## Inside swagger-ui-dist",
    own("NOTICE"),
    `It bundles these packages: ${names.toSorted().join(", ")}.`,
    own("swagger-ui-es-bundle.js.LICENSE.txt"),
    ...own("swagger-ui.css").match(/\/\*!.*?\*\//gs),
  ];
}

/** For its code that loads chunks. The rest of its file is about tools that are not bundled. */
const vite = () => [
  "## vite (MIT)",
  read("node_modules/vite/LICENSE.md").match(/MIT License.*?SOFTWARE\.$/ms)[0],
];

/** Adds what Vite's `build.license` leaves out to the file that it writes. */
export const moreLicences = () => ({
  name: "more-licences",
  generateBundle: {
    order: "post",
    handler(_options, bundle) {
      const file = bundle[LICENCES];
      const more = [...otherDependencies(file.source), ...insideSwagger(), ...vite()];
      file.source += `\n${more.join("\n\n")}\n`;
    },
  },
});
