// A client of the probe, on the page's own socket.

export class Disconnected extends Error {
  message = "The game is not answering.";
}

export class Probe {
  #socket;
  #queue = Promise.resolve();

  /** Calls a member. A refusal is its result: false or null. */
  call(member, params) {
    return this.#inTurn(() => this.#exchange(member, params));
  }

  /** Calls a member, and throws the reason if it is refused. */
  do(member, params) {
    return this.#inTurn(async () => {
      const result = await this.#exchange(member, params);
      const why = (result === false || result === null) && (await this.#exchange("why"));
      if (why) throw new Error([why.file && `${why.file}:${why.line ?? ""}`, why.message, why.fix].filter(Boolean).join("\n"));
      return result;
    });
  }

  #inTurn(work) {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #exchange(method, params) {
    if (this.#socket?.readyState !== WebSocket.OPEN) {
      this.#socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
      await this.#next("onopen");
    }
    this.#socket.send(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }));
    const reply = JSON.parse((await this.#next("onmessage")).data);
    if (reply.error) throw new Error(reply.error.message);
    return reply.result;
  }

  #next(handler) {
    return new Promise((resolve, reject) => Object.assign(this.#socket, { [handler]: resolve, onclose: () => reject(new Disconnected()) }));
  }
}
