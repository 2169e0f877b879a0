import { type HotkeyItem, useHotkeys } from "@mantine/hooks";

/** Hotkeys that work on a focused checkbox too. Mantine's default ignores keys in any input. */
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
