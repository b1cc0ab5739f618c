/** With a capital, so that it is never a keyword. */
export function capitalised(name: string): string {
  return name.replace(/^./, (first) => first.toUpperCase());
}

/** `db.towns` gives `DbTowns`. Registered records are named by it, so it must never change. */
export function pascalCase(name: string): string {
  return name.split(/\W+/).map(capitalised).join('').replace(/^\d/, '_$&');
}
