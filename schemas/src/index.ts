export * from './events.generated.ts';
export { orderFlow } from './order-flow.ts';
