import { GenericContainer, getContainerRuntimeClient, Wait } from "testcontainers";
import { freePort } from "./free-port.ts";
import type { Recipe, RunningServer } from "./recipe.ts";

export async function startContainer(recipe: Recipe["container"]): Promise<RunningServer> {
  // Docker would choose another port at each restart.
  const port = await freePort();
  const definition = new GenericContainer(recipe.image)
    .withCommand(recipe.command)
    .withEnvironment(recipe.environment ?? {})
    .withExposedPorts({ container: recipe.port, host: port })
    .withWaitStrategy(Wait.forLogMessage(recipe.readyLine));
  let container = await definition.start();

  async function kill(): Promise<void> {
    const client = await getContainerRuntimeClient();
    const handle = client.container.getById(container.getId());
    if (!(await handle.inspect()).State.Running) return;
    await handle.kill();
    await handle.wait();
  }

  return {
    host: container.getHost(),
    port,
    kill,
    async restart({ wipe = false } = {}): Promise<void> {
      await kill();
      if (!wipe) return container.restart();
      await container.stop();
      container = await definition.start();
    },
    async stop(): Promise<void> {
      await container.stop();
    },
  };
}
