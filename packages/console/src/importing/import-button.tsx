import { Button, Menu, Overlay, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import { FileArchive, Folder, Upload } from "lucide-react";
import { type ChangeEvent, type ReactNode, useRef, useState } from "react";
import { readUpload } from "./archive.ts";
import { ImportDialog } from "./import-dialog.tsx";

/** Also takes whatever is dropped anywhere on the page. `into` makes it a version of that skill. */
export function ImportButton({ into }: { into?: string }): ReactNode {
  const zipInput = useRef<HTMLInputElement>(null);
  const folderInput = useRef<HTMLInputElement>(null);
  const read = useMutation({
    mutationFn: (reading: ReturnType<typeof readUpload>) => reading,
    onError: ({ message }) => notifications.show({ color: "red", message, autoClose: false }),
  });
  // A drop's files can be read only while its event is being handled.
  const isDragging = useDrop((event) => read.mutate(readUpload(event)));

  function choose({ nativeEvent, target }: ChangeEvent<HTMLInputElement>): void {
    read.mutate(readUpload(nativeEvent));
    // Otherwise choosing the same file again would be no change.
    target.value = "";
  }

  return (
    <>
      <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button variant="default" leftSection={<Upload />} loading={read.isPending}>
            {into ? "Upload" : "Import"}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<FileArchive />} onClick={() => zipInput.current?.click()}>
            A ZIP
          </Menu.Item>
          <Menu.Item leftSection={<Folder />} onClick={() => folderInput.current?.click()}>
            A folder
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <input ref={zipInput} hidden type="file" accept=".zip,.skill" onChange={choose} />
      <input ref={folderInput} hidden type="file" {...{ webkitdirectory: "" }} onChange={choose} />
      {isDragging && (
        <Overlay fixed center blur={2} style={{ pointerEvents: "none" }}>
          <Text c="white" fz="xl" fw={600}>
            Drop a ZIP or a folder to import it
          </Text>
        </Overlay>
      )}
      {read.data && <ImportDialog upload={read.data} into={into} onClose={read.reset} />}
    </>
  );
}

/** Whether files are being dragged over the page. */
function useDrop(onDrop: (event: DragEvent) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useWindowEvent("dragleave", ({ relatedTarget }) => relatedTarget ?? setDragging(false));
  useWindowEvent("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(true);
  });
  useWindowEvent("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(false);
    onDrop(event);
  });
  return isDragging;
}
