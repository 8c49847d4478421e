// Controls whose values live in the address.
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useKeys } from "../keys.ts";
import { replaceRoute, useRoute } from "../route.ts";

const TYPING_MS = 120;

export function Search({ label, name = "q" }: { label: string; name?: string }): VNode {
  const inAddress = useRoute().params[name] ?? "";
  const [text, setText] = useState(inAddress);
  const input = useRef<HTMLInputElement>(null);
  useKeys({ "/": name === "q" ? () => input.current?.select() : undefined });
  // The address lags behind the keys, so what this box put there must not come back over newer text.
  const sent = useRef(inAddress);
  useLayoutEffect(() => {
    if (inAddress !== sent.current) setText(inAddress);
    sent.current = inAddress;
  }, [inAddress]);
  useEffect(() => {
    function send(): void {
      sent.current = text;
      replaceRoute({ params: { [name]: text } });
    }
    const timer = text === sent.current ? undefined : setTimeout(send, TYPING_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <input
      ref={input}
      type="search"
      aria-label={label}
      placeholder={label}
      value={text}
      onKeyDown={(event) => event.key === "Enter" && !event.isComposing && event.currentTarget.blur()}
      onInput={(event) => setText(event.currentTarget.value)}
    />
  );
}

/** `options` has a label for each value. The value "" is the default. */
export function Choice({
  label,
  name,
  options,
}: {
  label: string;
  name: string;
  options: Record<string, string>;
}): VNode {
  const { params } = useRoute();
  return (
    <select
      aria-label={label}
      value={params[name] ?? ""}
      onChange={(event) => replaceRoute({ params: { [name]: event.currentTarget.value } })}
    >
      {Object.entries(options).map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}
