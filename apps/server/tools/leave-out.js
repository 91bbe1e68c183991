// What the frameworks would load at every start, for features that Anaquel does not use.

export const absentPackages = [
  /^(@nestjs\/(microservices|websockets|platform-express)|class-(validator|transformer))(\/|$)/,
  /^(@fastify\/(view|multipart)|light-my-request)$/,
];

/** An import, by its importer and its name, and the value that it gets instead. */
const standIns = [
  { from: /typeorm.driver.DriverFactory/, id: /^\.\/(?!better-sqlite3)/, value: '{}' },
  { from: /node_modules.typeorm/, id: /^(ioredis|tinyglobby|@sqltools\/formatter)$/, value: '{}' },
  { from: /@fastify.static/, id: /^glob$/, value: '{}' },
  { from: /platform-fastify/, id: /^@fastify\/middie$/, value: '{}' },
  // Nest validates with zod, and gives Fastify no JSON schemas.
  { from: /fastify.lib/, id: /^@fastify\/(ajv|fast-json-stringify)-compiler$/, value: '() => () => null' },
  { from: /node-fetch/, id: /^whatwg-url$/, value: '{ URL }' },
  {
    from: /nestjs-telegraf/,
    id: /^lodash$/,
    value:
      '{ isEmpty: (list) => !list.length, flattenDeep: (list) => list.flat(Infinity), identity: (x) => x }',
  },
];

/** @type {import('rolldown').Plugin} */
export const leaveOut = {
  name: 'leave-out',
  resolveId(id, importer = '') {
    const index = standIns.findIndex((standIn) => standIn.id.test(id) && standIn.from.test(importer));
    return index < 0 ? null : `\0stand-in:${index}`;
  },
  load: {
    filter: { id: /stand-in:\d+$/ },
    handler: (id) => `module.exports = ${standIns[Number(id.split(':')[1])]?.value};`,
  },
  // Merely naming these globals makes Node load its whole fetch client. This is for a logger that pino replaces.
  transform: {
    filter: { id: /@nestjs.common.services.utils.redact\.util\.js$/ },
    handler: (code) => code.replace(/(ENTRY_LIST_TYPES = )\[[^\]]*\]/, '$1[]'),
  },
};
