/** The engine refused a call, or met a fault in it, and still runs. The message is fit to show. */
export class EngineError extends Error {
  name = "EngineError";
}

/** The call named a long link by its key, and the engine needs the link itself. */
export class LinkNeeded extends EngineError {
  name = "LinkNeeded";
}

/** The worker failed or was replaced, and took the call with it. */
export class EngineStopped extends Error {
  name = "EngineStopped";
}

/** The call named one's own space, which the engine does not hold. */
export class SpaceNeeded extends EngineError {
  name = "SpaceNeeded";

  /**
   * @param {string | undefined} message
   * @param {string} digest
   */
  constructor(message, digest) {
    super(message);
    this.digest = digest;
  }
}
