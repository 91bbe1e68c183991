import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@anaquel/fixtures';
import { expect, it, onTestFinished } from 'vitest';
import { runAnaquel, spawnAnaquel } from '../../src';

it('takes a folder with a colon from the command line, and keeps to it in scan and doctor', async () => {
  const folder = tempFolder();
  const name = 'smb-share:server=nas,share=books';
  mkdirSync(join(folder.path, name));
  writeFileSync(join(folder.path, name, 'Emma.txt'), 'Emma Woodhouse, handsome, clever, and rich');
  const env = { PORT: '0', DATA_DIR: join(folder.path, 'data') };
  const server = spawnAnaquel([join(folder.path, name)], { env });
  onTestFinished(async () => {
    await server.kill();
    folder.remove();
  });
  const scanned = { code: 0, output: expect.stringMatching(new RegExp(`${name}.* 1 book`)) };

  await server.waitFor(/Listening/);
  expect(await runAnaquel(['scan'], { env })).toMatchObject(scanned);
  await server.stop();
  expect(await runAnaquel(['scan'], { env })).toMatchObject(scanned);
  expect((await runAnaquel(['doctor'], { env })).output).toContain(`${name} is a readable folder`);
});
