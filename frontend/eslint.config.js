import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

// A group imports only from itself and those before it. The menu and the routes are on top.
const GROUPS = ["core", "people", "sessions", "glove", "video", "training", "assessment", "admin"];

function layer(group, place) {
  const allowed = GROUPS.slice(0, place + 1);
  // Climbing with ../ would hide which group a file comes from.
  const regex = `^(@\\x2f(?!(${allowed.join("|")})\\x2f))|\\.\\.`;
  const message = `${group}/ may import only from ./ and from @/${allowed.join(", @/")}.`;
  return {
    files: [`src/${group}/**/*.{ts,tsx}`],
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ regex, message }] }],
      // The rule above does not see import().
      "no-restricted-syntax": [
        "error",
        { selector: `ImportExpression[source.value=/${regex}/]`, message },
      ],
    },
  };
}

export default defineConfig(
  { ignores: ["src/core/api/schema.ts"] },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [
      js.configs.recommended,
      typescript.configs.recommendedTypeChecked,
      reactHooks.configs.flat.recommended,
    ],
    languageOptions: { parserOptions: { projectService: true } },
  },
  GROUPS.map(layer),
);
