/** A move that the guide has held. Pressing it again goes on, but only after a pause long enough to be a choice. */

const PAUSE_MS = 800;

export class HeldMove {
  /** @param {string} direction @param {number} now */
  constructor(direction, now) {
    this.direction = direction;
    this.pressedAt = now;
  }

  /** Whether this press of it goes on. One that does not starts the pause again. @param {number} now @param {boolean} repeated By a key that is held down. */
  goesOn(now, repeated) {
    const paused = now - this.pressedAt >= PAUSE_MS;
    this.pressedAt = now;
    return paused && !repeated;
  }
}
