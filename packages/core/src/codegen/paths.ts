/** Of a path inside the folder of schemas, written with "/". */
export function depthOf(file: string): number {
  return file.split('/').length;
}
