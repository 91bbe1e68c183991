import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { runAnaquel, startProduct } from '../../src';

it('doctor names a server that was suspended, and goes on to its other checks', async () => {
  const product = await startProduct({ scanned: true });
  onTestFinished(() => product.close());
  process.kill(product.pid, 'SIGSTOP');
  const { code, output } = await product.run(['doctor']);
  expect(output).toMatch(/FAIL +Server +.*does not answer\n +Fix: .*Ctrl\+Z[^]*ok +Redis/);
  expect(code).toBe(1);
});

it('doctor blames the data folder, not the settings, when it cannot be written', async () => {
  const { code, output } = await runAnaquel(['doctor'], {
    env: { DATA_DIR: join(import.meta.filename, 'data') },
  });
  expect(output).toMatch(/^ok +Settings .*\nFAIL +Data folder +Cannot write .* set DATA_DIR\.\n$/);
  expect(code).toBe(1);
});
