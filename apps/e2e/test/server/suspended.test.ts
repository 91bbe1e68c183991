import { expect, it, onTestFinished } from 'vitest';
import { startProduct } from '../../src';

it('doctor names a server that was suspended, and goes on to its other checks', async () => {
  const product = await startProduct({ scanned: true });
  onTestFinished(() => product.close());
  process.kill(product.pid, 'SIGSTOP');
  const { code, output } = await product.run(['doctor']);
  expect(output).toMatch(/FAIL +Server +.*does not answer\n +Fix: .*Ctrl\+Z[^]*ok +Redis/);
  expect(code).toBe(1);
});
