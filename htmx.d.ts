/** As much of htmx as our modules call. The page loads it as a global script. */
declare const htmx: {
  ajax(
    verb: string,
    url: string,
    context: { source?: Element; target?: Element; swap?: string; values?: object },
  ): Promise<void>;
  trigger(element: Element, event: string): void;
  onLoad(callback: (element: Element) => void): void;
};
