import { afterAll, vi } from 'vitest';

// Files share a process, so no spy may outlive its file.
afterAll(() => void vi.restoreAllMocks());
