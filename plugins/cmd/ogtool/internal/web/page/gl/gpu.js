// The canvas's WebGL 2 context, which the browser may take away and give back at any time.

import * as shell from "../shell.js";
import { Device } from "./device.js";
import { GL } from "./enums.js";
import { CompileError } from "./pipelines.js";

/** The methods of a Device that Go imports. */
const calls = /** @type {const} */ ([
  "create",
  "destroy",
  "writeBuffer",
  "writeTexture",
  "generateMips",
  "readTexture",
  "attachColor",
  "beginPass",
  "setPipeline",
  "setBindGroup",
  "setVertexBuffer",
  "setIndexBuffer",
  "setViewport",
  "setScissor",
  "draw",
  "drawIndexed",
  "endPass",
  "present",
]);

export class GPU {
  onRestored = () => {};

  /** @type {WebGL2RenderingContext | null} */
  #gl = null;
  /** Undefined from the loss of the context until Go has heard that it is back. @type {Device | undefined} */
  #device;
  #restored = false;
  #strict = false;
  #error = "";
  #log = "";

  /** Makes the context if there is none, and reports whether it could. */
  connect() {
    if (this.#gl) {
      return true;
    }
    const canvas = /** @type {HTMLCanvasElement} */ (shell.element("canvas"));
    this.#gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or it would never come back
      this.#device = undefined;
      this.#restored = false;
      shell.showNotice("The browser has reset its graphics. The picture will be back in a moment.");
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#restored = true;
      shell.showNotice("");
      this.onRestored();
    });
    return this.#gl !== null;
  }

  /**
   * Starts a device, and returns its device.Caps, or null if there is no WebGL 2.
   * @param {boolean} strict
   */
  open(strict) {
    if (!this.connect() || !this.#gl) {
      return null;
    }
    const caps = enableAndMeasure(this.#gl);
    this.#strict = strict;
    this.#device = new Device(this.#gl, caps.maxAnisotropy);
    return caps;
  }

  takeRestored() {
    const restored = this.#restored;
    this.#restored = false;
    return restored && this.open(this.#strict) !== null;
  }

  takeError() {
    const error = this.#error;
    this.#error = "";
    return error;
  }

  /** Returns why the last resource could not be made. */
  takeLog() {
    return this.#log;
  }

  /** Without a context, every call succeeds and does nothing. */
  imports() {
    /** @type {Record<string, (...args: number[]) => unknown>} */
    const imports = { check: () => this.#check() };
    for (const name of calls) {
      imports[name] = (...args) => {
        try {
          return this.#device ? Reflect.apply(this.#device[name], undefined, args) : true;
        } catch (error) {
          return this.#fail(error);
        }
      };
    }
    return imports;
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.#gl?.isContextLost()) {
      return true; // its event is on the way
    }
    this.#log = error instanceof Error ? error.message : String(error);
    if (!(error instanceof CompileError)) {
      this.#error ||= this.#log;
    }
    return false;
  }

  #check() {
    const code = this.#strict && this.#gl?.getError();
    if (code && code !== GL.CONTEXT_LOST_WEBGL) {
      this.#error ||= `WebGL error 0x${code.toString(16)}`;
    }
    return this.#error === "";
  }
}

/** Turns on the extensions that the renderer uses, and returns the device.Caps. @param {WebGL2RenderingContext} gl */
function enableAndMeasure(gl) {
  const floats = gl.getExtension("EXT_color_buffer_float") ?? gl.getExtension("EXT_color_buffer_half_float");
  const anisotropy = gl.getExtension("EXT_texture_filter_anisotropic");
  const names = gl.getExtension("WEBGL_debug_renderer_info");
  // Flat values are the same at every corner of what we draw, and Direct3D and Metal are slow to take the last.
  const provoking = gl.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);

  const renderer = String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? GL.RENDERER));
  const samples = floats && gl.getInternalformatParameter(GL.RENDERBUFFER, GL.RGBA16F, GL.SAMPLES);
  return {
    renderer,
    version: gl.getParameter(GL.VERSION),
    software: /llvmpipe|softpipe|SwiftShader|Software|Basic Render/.test(renderer),
    maxTextureSize: gl.getParameter(GL.MAX_TEXTURE_SIZE),
    maxTextureLayers: gl.getParameter(GL.MAX_ARRAY_TEXTURE_LAYERS),
    maxSamples: samples?.[0] ?? 1,
    maxAnisotropy: anisotropy ? gl.getParameter(anisotropy.MAX_TEXTURE_MAX_ANISOTROPY_EXT) : 1,
  };
}
