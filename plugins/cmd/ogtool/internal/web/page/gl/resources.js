// All that a device has made, by the numbers that Go gave.

import { GL } from "./enums.js";
import { kinds, Layout, Pipeline, Shader } from "./pipelines.js";
import { Sampler, Texture, View } from "./textures.js";

const indexBufferUsage = 0x10;

export class GPUBuffer {
  #gl;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{Size: number, Usage: number, Stream: boolean}} desc
   */
  constructor(gl, { Size, Usage, Stream }) {
    this.#gl = gl;
    this.size = Size;
    this.name = gl.createBuffer();
    // Where it is first bound settles for good whether it holds indices.
    const target = Usage & indexBufferUsage ? GL.ELEMENT_ARRAY_BUFFER : GL.COPY_WRITE_BUFFER;
    gl.bindBuffer(target, this.name);
    gl.bufferData(target, Size, Stream ? GL.DYNAMIC_DRAW : GL.STATIC_DRAW);
  }

  /**
   * @param {number} offset
   * @param {Uint8Array} bytes
   */
  write(offset, bytes) {
    this.#gl.bindBuffer(GL.COPY_WRITE_BUFFER, this.name);
    this.#gl.bufferSubData(GL.COPY_WRITE_BUFFER, offset, bytes);
  }

  free() {
    this.#gl.deleteBuffer(this.name);
  }
}

export class BindGroup {
  /**
   * @param {Layout} layout
   * @param {{Buffer: number, Offset: number, Size: number, View: number, Sampler: number}[] | null} bindings
   */
  constructor(layout, bindings) {
    this.layout = layout;
    this.bindings = bindings ?? [];
  }
}

export class Resources {
  #gl;
  #maxAnisotropy;
  #nearest;
  /** @type {Map<number, object>} */
  #all = new Map();
  /** By the numbers of their views. @type {Map<string, {name: WebGLFramebuffer, views: (View | undefined)[]}>} */
  #framebuffers = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number} maxAnisotropy
   */
  constructor(gl, maxAnisotropy) {
    this.#gl = gl;
    this.#maxAnisotropy = maxAnisotropy;
    this.#nearest = new Sampler(gl, {}, 1);
  }

  /**
   * @template T
   * @param {new (...args: never[]) => T} type
   * @param {number} id
   */
  get(type, id) {
    const resource = this.#all.get(id);
    if (!(resource instanceof type)) {
      throw new Error(`${type.name} ${id} does not exist`);
    }
    return /** @type {T} */ (resource);
  }

  /**
   * @param {number} id
   * @param {string} kind
   * @param {string} description as JSON
   */
  create(id, kind, description) {
    const gl = this.#gl;
    const desc = JSON.parse(description);
    /** @type {Record<string, () => object>} */
    const makers = {
      buffer: () => new GPUBuffer(gl, desc),
      texture: () => new Texture(gl, desc),
      sampler: () => new Sampler(gl, desc, this.#maxAnisotropy),
      shader: () => new Shader(gl, desc),
      layout: () => new Layout(desc),
      group: () => new BindGroup(this.get(Layout, desc.Layout), desc.Bindings),
      view: () => {
        const texture = this.get(Texture, desc.Texture);
        texture.views.push(id);
        return new View(id, texture, desc);
      },
      pipeline: () => {
        const shaders = [this.get(Shader, desc.Vertex), this.get(Shader, desc.Fragment)];
        const layouts = (desc.Layouts ?? []).map((/** @type {number} */ layout) => this.get(Layout, layout));
        return new Pipeline(gl, desc, shaders, layouts);
      },
    };
    this.#all.set(id, makers[kind]());
  }

  /** @param {number} id */
  destroy(id) {
    const resource = this.#all.get(id);
    this.#all.delete(id);
    if (resource instanceof Texture) {
      for (const view of resource.views) {
        this.destroy(view);
      }
    }
    if (resource instanceof View) {
      this.#forgetFramebuffers(resource);
    }
    /** @type {{free?: () => void} | undefined} */ (resource)?.free?.();
  }

  /**
   * @param {number} index
   * @param {BindGroup} group
   * @param {number} dynamicOffset
   */
  bind(index, { layout, bindings }, dynamicOffset) {
    for (let i = 0; i < bindings.length; i++) {
      const { kind, slot } = layout.entries[i];
      const binding = bindings[i];
      if (kind === kinds.texture) {
        this.#bindTexture(slot(index), this.get(View, binding.View), this.get(Sampler, binding.Sampler));
        continue;
      }
      const buffer = this.get(GPUBuffer, binding.Buffer);
      const offset = binding.Offset + (kind === kinds.dynamicUniforms ? dynamicOffset : 0);
      const size = binding.Size || buffer.size - offset;
      this.#gl.bindBufferRange(GL.UNIFORM_BUFFER, slot(index), buffer.name, offset, size);
    }
  }

  /**
   * Returns the framebuffer for some attachments, making it on first use.
   * @param {View[]} colors
   * @param {View} [depth]
   */
  framebuffer(colors, depth) {
    const gl = this.#gl;
    const views = [depth, ...colors];
    const key = views.map((view) => view?.id).join();
    for (const view of views) {
      view?.texture.edit(); // a level outside the sampled range would make the framebuffer incomplete
    }
    const known = this.#framebuffers.get(key);
    if (known) {
      return known.name;
    }
    const name = gl.createFramebuffer();
    const points = colors.map((_, i) => GL.COLOR_ATTACHMENT0 + i);
    gl.bindFramebuffer(GL.FRAMEBUFFER, name);
    depth?.texture.attach(GL.DEPTH_ATTACHMENT, depth.mip, depth.layer);
    for (const [i, view] of colors.entries()) {
      view.texture.attach(points[i], view.mip, view.layer);
    }
    gl.drawBuffers(points);
    this.#framebuffers.set(key, { name, views });
    return name;
  }

  /**
   * @param {number} unit
   * @param {View} view
   * @param {Sampler} sampler
   */
  #bindTexture(unit, view, sampler) {
    view.texture.bind(unit, view.mip, view.lastMip);
    // Under a sampler that filters, WebGL reads depths and 32-bit floats as black.
    const usable = view.texture.format.filters || sampler.compares;
    this.#gl.bindSampler(unit, (usable ? sampler : this.#nearest).name);
  }

  /** @param {View} view */
  #forgetFramebuffers(view) {
    for (const [key, { name, views }] of this.#framebuffers) {
      if (views.includes(view)) {
        this.#gl.deleteFramebuffer(name);
        this.#framebuffers.delete(key);
      }
    }
  }
}
