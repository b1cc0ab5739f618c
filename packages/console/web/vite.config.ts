import { defineConfig } from 'vite';

export default defineConfig({
  // Relative links, so that the page also works under a proxy's path.
  base: './',
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.md' },
  },
});
