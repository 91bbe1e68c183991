import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const basics = ['contracts', 'formats', 'i18n', 'platform'];
const common = [...basics, 'files', 'jobs'];
const features = ['catalog', 'readers', 'ingest', 'delivery', 'shelves'];

/** What each module may import. */
const mayImport = {
  contracts: [],
  i18n: [],
  fixtures: [],
  formats: [],
  platform: ['contracts', 'i18n'],
  convert: basics,
  jobs: basics,
  files: [...basics, 'convert', 'jobs'],
  catalog: common,
  readers: common,
  ingest: [...common, 'catalog'],
  delivery: [...common, 'catalog', 'readers'],
  shelves: [...common, 'catalog', 'readers', 'ingest', 'delivery'],
  opds: [...common, 'catalog', 'readers', 'delivery', 'shelves'],
  kosync: [...common, 'catalog', 'readers', 'delivery', 'shelves'],
  telegram: [...common, ...features],
  admin: [...common, ...features, 'opds', 'telegram'],
  server: [...common, ...features, 'opds', 'kosync', 'telegram', 'admin'],
  'mini-app': ['contracts', 'i18n'],
  e2e: ['contracts', 'fixtures'],
};

const boundaries = (alsoAllowed) => ({
  '@nx/enforce-module-boundaries': [
    'error',
    {
      // The command line loads each command's modules on demand.
      checkDynamicDependenciesExceptions: ['@anaquel/.*'],
      depConstraints: Object.entries(mayImport).map(([name, allowed]) => ({
        sourceTag: `module:${name}`,
        onlyDependOnLibsWithTags: [...allowed, ...alsoAllowed].map((other) => `module:${other}`),
      })),
    },
  ],
});

const tests = ['**/*.test.{ts,tsx}', '**/test/**'];
const untyped = [...tests, '*.config.{js,ts}', '**/vite.config.ts'];

export default defineConfig(
  { ignores: ['dist', '.nx'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    plugins: { '@nx': nx },
    rules: {
      ...boundaries([]),
      // tsc checks names, with the right globals for each project.
      'no-undef': 'off',
      eqeqeq: 'error',
      'no-restricted-imports': [
        'error',
        { name: '@nestjs/common', importNames: ['forwardRef'], message: 'Modules depend in one direction.' },
      ],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: untyped,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  { files: ['apps/mini-app/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { files: tests, rules: { ...boundaries(['fixtures']), '@typescript-eslint/no-explicit-any': 'off' } },
);
