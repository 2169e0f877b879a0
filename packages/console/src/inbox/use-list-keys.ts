import { type HotkeyItem, useHotkeys } from "@mantine/hooks";

/** Mantine's own rule leaves out every input, but in this list the focus is on a checkbox. */
export function useListKeys(isEnabled: boolean, keys: HotkeyItem[]): void {
  const outsideText = keys.map(
    ([key, act]): HotkeyItem => [
      key,
      (event) => {
        if (
          (event.target as Element).matches("input:not([type=checkbox]), select, [role=dialog] *")
        )
          return;
        event.preventDefault();
        act(event);
      },
      { preventDefault: false },
    ],
  );
  useHotkeys(isEnabled ? outsideText : [], []);
}
