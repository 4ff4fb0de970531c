/** The server's time, counted on from its messages. The device's own date plays no part. */

export class ServerClock {
  offset = -Infinity;

  /** A message is always a little old, so the one that took least time is the best. @param {number} sent */
  hear(sent) {
    this.offset = Math.max(this.offset, sent - performance.now());
  }

  /** An answer was written after it was asked for, which corrects a clock that is ahead. @param {number} sent @param {number} asked */
  answered(sent, asked) {
    if (this.offset > sent - asked) this.offset = -Infinity;
    this.hear(sent);
  }

  now() {
    return performance.now() + this.offset;
  }
}
