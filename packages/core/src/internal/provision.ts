// Planning, creating and verifying what participants need. For Quadrille's own packages: not a public API.

export { Provisioning } from '../provision/provisioning.ts';
