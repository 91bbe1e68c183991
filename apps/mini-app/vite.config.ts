import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  cacheDir: '../../.nx/vite',
  resolve: { tsconfigPaths: true },
  build: { outDir: '../../dist/mini-app', emptyOutDir: true },
});
