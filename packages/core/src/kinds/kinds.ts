import { z } from 'zod';
import { QuadrilleError } from '../errors.ts';
import type { HandlerModel } from './model.ts';
import { originShape } from './origin/declaration.ts';
import { originModel } from './origin/model.ts';
import { planShape } from './plan/declaration.ts';
import { planModel } from './plan/model.ts';
import { reactionShape } from './reaction/declaration.ts';
import { reactionModel } from './reaction/model.ts';
import { stepShape } from './step/declaration.ts';
import { stepModel } from './step/model.ts';

/** Every kind of handler. */
export const handlerShape = z.discriminatedUnion('kind', [stepShape, originShape, reactionShape, planShape]);

export type HandlerDeclaration = z.infer<typeof handlerShape>;

const models = new WeakMap<HandlerDeclaration, HandlerModel>();

/** Made once for each declaration, so it is cheap enough to ask for every event. */
export function modelOf(declaration: HandlerDeclaration): HandlerModel {
  let model = models.get(declaration);
  if (!model) models.set(declaration, (model = build(declaration)));
  return model;
}

function build(declaration: HandlerDeclaration): HandlerModel {
  switch (declaration.kind) {
    case 'step':
      return stepModel(declaration);
    case 'origin':
      return originModel(declaration);
    case 'reaction':
      return reactionModel(declaration);
    case 'plan':
      return planModel(declaration);
    default:
      return unknownKind(declaration);
  }
}

/** A tool can load a participant that a newer copy of this package declared. */
function unknownKind(declaration: never): never {
  const { kind, name } = declaration as HandlerDeclaration;
  throw new QuadrilleError(
    'INVALID_DECLARATION',
    `Handler "${name}" is of the kind "${kind}", which this release of Quadrille is too old to know. Upgrade it.`,
  );
}
