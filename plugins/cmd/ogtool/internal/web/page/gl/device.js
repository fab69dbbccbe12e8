// The functions that package webgl imports, for one life of a context.

import { bytesAt, textAt } from "../memory.js";
import { GL } from "./enums.js";
import { Pipeline } from "./pipelines.js";
import { BindGroup, GPUBuffer, Resources } from "./resources.js";
import { Texture, View } from "./textures.js";

const maxAttributes = 16;

/** @typedef {{view: View, resolve?: View, clear?: number[]}} Attachment */

export class Device {
  #gl;
  #resources;
  /** @type {Attachment[]} */
  #colors = [];
  /** @type {Attachment | undefined} */
  #depth;
  /** @type {Pipeline | undefined} */
  #pipeline;
  /** The vertex attributes that are enabled, as bits. */
  #attributes = 0;
  /** By slot. `pointed` is where its attributes start, or -1 if they must be set again. */
  #vertices = Array.from({ length: 4 }, () => ({ buffer: 0, offset: 0, pointed: -1 }));
  #indices = { buffer: 0, bytes: 0, offset: 0 };

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number} maxAnisotropy
   */
  constructor(gl, maxAnisotropy) {
    this.#gl = gl;
    this.#resources = new Resources(gl, maxAnisotropy);
    gl.bindVertexArray(gl.createVertexArray());
    gl.pixelStorei(GL.PACK_ALIGNMENT, 1);
    gl.pixelStorei(GL.UNPACK_ALIGNMENT, 1);
    gl.disable(GL.DITHER);
  }

  /** @type {(id: number, kind: number, kindLength: number, description: number, length: number) => boolean} */
  create = (id, kind, kindLength, description, length) => {
    this.#resources.create(id, textAt(kind, kindLength), textAt(description, length));
    this.#pipeline?.apply(); // making another has used its program
    return true;
  };

  /** @type {(id: number) => void} */
  destroy = (id) => this.#resources.destroy(id);

  /** @type {(buffer: number, offset: number, address: number, length: number) => void} */
  writeBuffer = (buffer, offset, address, length) => {
    this.#resources.get(GPUBuffer, buffer).write(offset, bytesAt(address, length));
  };

  /** @type {(...args: number[]) => void} */
  writeTexture = (texture, mip, layer, x, y, width, height, address, length) => {
    this.#resources.get(Texture, texture).write(mip, layer, [x, y, width, height], bytesAt(address, length));
  };

  /** @type {(id: number) => void} */
  generateMips = (id) => {
    const texture = this.#resources.get(Texture, id);
    texture.edit();
    this.#gl.generateMipmap(texture.target);
  };

  /** @type {(...args: number[]) => void} */
  readTexture = (id, Mip, Layer, address, length) => {
    const gl = this.#gl;
    const { texture, width, height } = new View(0, this.#resources.get(Texture, id), { Mip, Mips: 1, Layer });
    const framebuffer = gl.createFramebuffer();
    texture.edit();
    gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
    texture.attach(GL.COLOR_ATTACHMENT0, Mip, Layer);
    gl.readPixels(0, 0, width, height, GL.RGBA, GL.UNSIGNED_BYTE, bytesAt(address, length));
    gl.deleteFramebuffer(framebuffer);
  };

  /** Adds a colour attachment to the pass that is about to begin. @type {(...args: number[]) => void} */
  attachColor = (view, resolve, clears, ...color) => {
    this.#colors.push(this.#attachment(view, resolve, clears ? color : undefined));
  };

  /** @type {(depth: number, resolve: number, clears: number) => void} */
  beginPass = (depth, resolve, clears) => {
    const gl = this.#gl;
    const colors = this.#colors.map(({ view }) => view);
    this.#depth = depth ? this.#attachment(depth, resolve, clears ? [1] : undefined) : undefined;
    const { width, height } = this.#depth?.view ?? colors[0];
    gl.bindFramebuffer(GL.FRAMEBUFFER, this.#resources.framebuffer(colors, this.#depth?.view));
    gl.disable(GL.SCISSOR_TEST);
    gl.viewport(0, 0, width, height);
    for (const [i, { clear }] of this.#colors.entries()) {
      if (clear) {
        gl.clearBufferfv(GL.COLOR, i, clear);
      }
    }
    if (this.#depth?.clear) {
      gl.depthMask(true);
      gl.clearBufferfv(GL.DEPTH, 0, this.#depth.clear);
    }
  };

  /** @type {(id: number) => void} */
  setPipeline = (id) => {
    const pipeline = this.#resources.get(Pipeline, id);
    if (pipeline === this.#pipeline) {
      return;
    }
    this.#pipeline = pipeline;
    pipeline.apply();
    for (const slot of this.#vertices) {
      slot.pointed = -1;
    }
    for (let location = 0; location < maxAttributes; location++) {
      const bit = 1 << location;
      if (pipeline.attributes & ~this.#attributes & bit) {
        this.#gl.enableVertexAttribArray(location);
      } else if (this.#attributes & ~pipeline.attributes & bit) {
        this.#gl.disableVertexAttribArray(location);
      }
    }
    this.#attributes = pipeline.attributes;
  };

  /** @type {(index: number, group: number, offset: number) => void} */
  setBindGroup = (index, group, offset) => this.#resources.bind(index, this.#resources.get(BindGroup, group), offset);

  /** @type {(slot: number, buffer: number, offset: number) => void} */
  setVertexBuffer = (slot, buffer, offset) => {
    const vertices = this.#vertices[slot];
    if (buffer !== vertices.buffer) {
      vertices.pointed = -1;
    }
    vertices.buffer = buffer;
    vertices.offset = offset;
  };

  /** @type {(buffer: number, bytes: number, offset: number) => void} */
  setIndexBuffer = (buffer, bytes, offset) => {
    this.#indices = { buffer, bytes, offset };
  };

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  setViewport = (x, y, width, height) => this.#gl.viewport(x, y, width, height);

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  setScissor = (x, y, width, height) => {
    this.#gl.enable(GL.SCISSOR_TEST);
    this.#gl.scissor(x, y, width, height);
  };

  /** @type {(vertices: number, instances: number, firstVertex: number, firstInstance: number) => void} */
  draw = (vertices, instances, firstVertex, firstInstance) => {
    this.#gl.drawArraysInstanced(this.#prepare(0, firstInstance), firstVertex, vertices, instances);
  };

  /** @type {(...args: number[]) => void} */
  drawIndexed = (indices, instances, firstIndex, baseVertex, firstInstance) => {
    const { buffer, bytes, offset } = this.#indices;
    const mode = this.#prepare(baseVertex, firstInstance);
    const scalar = bytes === 2 ? GL.UNSIGNED_SHORT : GL.UNSIGNED_INT;
    this.#gl.bindBuffer(GL.ELEMENT_ARRAY_BUFFER, this.#resources.get(GPUBuffer, buffer).name);
    this.#gl.drawElementsInstanced(mode, indices, scalar, offset + firstIndex * bytes, instances);
  };

  endPass = () => {
    this.#pipeline = undefined;
    for (const { view, resolve } of this.#colors.splice(0)) {
      if (resolve) {
        this.#resolve([view], [resolve], GL.COLOR_BUFFER_BIT);
      }
    }
    if (this.#depth?.resolve) {
      this.#resolve([], [], GL.DEPTH_BUFFER_BIT, this.#depth.view, this.#depth.resolve);
    }
  };

  /** Shows a picture in the canvas, turning it the way up that WebGL has. @type {(...args: number[]) => void} */
  present = (picture, canvasWidth, canvasHeight, x, y, width, height) => {
    const gl = this.#gl;
    const view = this.#resources.get(View, picture);
    if (gl.canvas.width !== canvasWidth || gl.canvas.height !== canvasHeight) {
      Object.assign(gl.canvas, { width: canvasWidth, height: canvasHeight });
    }
    gl.bindFramebuffer(GL.READ_FRAMEBUFFER, this.#resources.framebuffer([view]));
    gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, null);
    gl.disable(GL.SCISSOR_TEST);
    gl.clearBufferfv(GL.COLOR, 0, [0, 0, 0, 1]);
    const top = canvasHeight - y;
    gl.blitFramebuffer(0, 0, view.width, view.height, x, top, x + width, top - height, GL.COLOR_BUFFER_BIT, GL.NEAREST);
  };

  /**
   * @param {number} view
   * @param {number} resolve
   * @param {number[]} [clear]
   * @returns {Attachment}
   */
  #attachment(view, resolve, clear) {
    const resources = this.#resources;
    return { view: resources.get(View, view), resolve: resolve ? resources.get(View, resolve) : undefined, clear };
  }

  /**
   * Points the attributes at a draw's first vertex and instance, which WebGL cannot be told, and returns its mode.
   * @param {number} baseVertex
   * @param {number} firstInstance
   */
  #prepare(baseVertex, firstInstance) {
    const pipeline = this.#pipeline;
    if (!pipeline) {
      throw new Error("a draw needs a pass and a pipeline");
    }
    pipeline.buffers.forEach(({ Stride, PerInstance }, slot) => {
      const vertices = this.#vertices[slot];
      const start = vertices.offset + Stride * (PerInstance ? firstInstance : baseVertex);
      if (start !== vertices.pointed) {
        vertices.pointed = start;
        this.#gl.bindBuffer(GL.ARRAY_BUFFER, this.#resources.get(GPUBuffer, vertices.buffer).name);
        pipeline.point(slot, start);
      }
    });
    return pipeline.mode;
  }

  /**
   * @param {View[]} from
   * @param {View[]} to
   * @param {number} mask
   * @param {View} [fromDepth]
   * @param {View} [toDepth]
   */
  #resolve(from, to, mask, fromDepth, toDepth) {
    const gl = this.#gl;
    const { width, height } = toDepth ?? to[0];
    const source = this.#resources.framebuffer(from, fromDepth);
    const target = this.#resources.framebuffer(to, toDepth);
    gl.bindFramebuffer(GL.READ_FRAMEBUFFER, source);
    gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, target);
    gl.disable(GL.SCISSOR_TEST);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, mask, GL.NEAREST);
  }
}
