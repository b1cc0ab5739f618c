import { type RefObject, useLayoutEffect, useRef, useState } from 'react';

/** The width inside an element's padding. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(Infinity);
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return undefined;
    const measure = (): void => {
      const { paddingLeft, paddingRight } = getComputedStyle(box);
      setWidth(box.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight));
    };
    // At once too, so that nothing is ever painted at a wrong width.
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    return () => observer.disconnect();
  }, []);
  return [element, width];
}
