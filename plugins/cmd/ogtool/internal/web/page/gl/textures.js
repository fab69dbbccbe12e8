// Textures, their views, and samplers. The descriptions are those of package device.

import { compares, filters, GL, shapes, texelFormats, wraps } from "./enums.js";

/** The last unit that every device has. No bind group reaches it. */
const scratchUnit = 31;

export class Texture {
  /** The numbers of its views, which die with it. @type {number[]} */
  views = [];
  #gl;
  #name;
  #firstLevel = 0;
  #lastLevel = -1;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{Width: number, Height: number, Format: string, Shape: string, Layers: number, Mips: number,
   *   Samples: number}} desc
   */
  constructor(gl, desc) {
    const { Width, Height, Layers, Mips, Samples } = desc;
    this.#gl = gl;
    this.desc = desc;
    this.format = texelFormats[desc.Format];
    this.target = shapes[desc.Shape];
    if (Samples > 1) {
      this.#name = gl.createRenderbuffer(); // WebGL has no multisampled textures
      gl.bindRenderbuffer(GL.RENDERBUFFER, this.#name);
      gl.renderbufferStorageMultisample(GL.RENDERBUFFER, Samples, this.format.internal, Width, Height);
      return;
    }
    this.#name = gl.createTexture();
    this.edit();
    if (this.target === GL.TEXTURE_2D_ARRAY) {
      gl.texStorage3D(this.target, Mips, this.format.internal, Width, Height, Layers);
    } else {
      gl.texStorage2D(this.target, Mips, this.format.internal, Width, Height);
    }
  }

  /**
   * Binds it to a unit, and limits sampling to some of its levels.
   * @param {number} unit
   * @param {number} firstLevel
   * @param {number} lastLevel
   */
  bind(unit, firstLevel, lastLevel) {
    const gl = this.#gl;
    gl.activeTexture(GL.TEXTURE0 + unit);
    gl.bindTexture(this.target, this.#name);
    if (firstLevel !== this.#firstLevel || lastLevel !== this.#lastLevel) {
      this.#firstLevel = firstLevel;
      this.#lastLevel = lastLevel;
      gl.texParameteri(this.target, GL.TEXTURE_BASE_LEVEL, firstLevel);
      gl.texParameteri(this.target, GL.TEXTURE_MAX_LEVEL, lastLevel);
    }
  }

  /** Readies all its levels to be written or drawn to. */
  edit() {
    if (this.desc.Samples === 1) {
      this.bind(scratchUnit, 0, this.desc.Mips - 1);
    }
  }

  /**
   * @param {number} mip
   * @param {number} layer
   * @param {number[]} area x, y, width and height
   * @param {Uint8Array} bytes
   */
  write(mip, layer, [x, y, width, height], bytes) {
    const { channels, scalar } = this.format;
    const texels = typed(bytes, scalar);
    this.edit();
    if (this.target === GL.TEXTURE_2D_ARRAY) {
      this.#gl.texSubImage3D(this.target, mip, x, y, layer, width, height, 1, channels, scalar, texels);
    } else {
      this.#gl.texSubImage2D(this.#face(layer), mip, x, y, width, height, channels, scalar, texels);
    }
  }

  /**
   * Makes one image part of the bound framebuffer.
   * @param {number} point
   * @param {number} mip
   * @param {number} layer
   */
  attach(point, mip, layer) {
    if (this.desc.Samples > 1) {
      this.#gl.framebufferRenderbuffer(GL.FRAMEBUFFER, point, GL.RENDERBUFFER, this.#name);
    } else if (this.target === GL.TEXTURE_2D_ARRAY) {
      this.#gl.framebufferTextureLayer(GL.FRAMEBUFFER, point, this.#name, mip, layer);
    } else {
      this.#gl.framebufferTexture2D(GL.FRAMEBUFFER, point, this.#face(layer), this.#name, mip);
    }
  }

  free() {
    this.desc.Samples > 1 ? this.#gl.deleteRenderbuffer(this.#name) : this.#gl.deleteTexture(this.#name);
  }

  /** @param {number} layer */
  #face(layer) {
    return this.target === GL.TEXTURE_CUBE_MAP ? GL.TEXTURE_CUBE_MAP_POSITIVE_X + layer : this.target;
  }
}

/**
 * WebGL takes texels only in an array of their own type.
 * @param {Uint8Array} bytes
 * @param {number} scalar
 */
function typed({ buffer, byteOffset, length }, scalar) {
  switch (scalar) {
    case GL.HALF_FLOAT:
      return new Uint16Array(buffer, byteOffset, length / 2);
    case GL.FLOAT:
      return new Float32Array(buffer, byteOffset, length / 4);
    default:
      return new Uint8Array(buffer, byteOffset, length);
  }
}

export class View {
  /**
   * @param {number} id
   * @param {Texture} texture
   * @param {{Mip: number, Mips: number, Layer: number}} desc
   */
  constructor(id, texture, { Mip, Mips, Layer }) {
    this.id = id;
    this.texture = texture;
    this.mip = Mip;
    this.lastMip = Mips ? Mip + Mips - 1 : texture.desc.Mips - 1;
    this.layer = Layer;
    this.width = Math.max(texture.desc.Width >> Mip, 1);
    this.height = Math.max(texture.desc.Height >> Mip, 1);
  }
}

export class Sampler {
  #gl;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{Min?: string, Mag?: string, Mip?: string, WrapU?: string, WrapV?: string, Compare?: string,
   *   Anisotropy?: number}} desc
   * @param {number} maxAnisotropy
   */
  constructor(gl, desc, maxAnisotropy) {
    this.#gl = gl;
    this.name = gl.createSampler();
    this.compares = Boolean(desc.Compare);
    /** @type {(parameter: number, value: number) => void} */
    const set = (parameter, value) => gl.samplerParameteri(this.name, parameter, value);
    set(GL.TEXTURE_MIN_FILTER, filters[desc.Min || "nearest"][desc.Mip ?? ""]);
    set(GL.TEXTURE_MAG_FILTER, filters[desc.Mag || "nearest"][""]);
    set(GL.TEXTURE_WRAP_S, wraps[desc.WrapU ?? ""]);
    set(GL.TEXTURE_WRAP_T, wraps[desc.WrapV ?? ""]);
    set(GL.TEXTURE_WRAP_R, GL.CLAMP_TO_EDGE);
    if (desc.Compare) {
      set(GL.TEXTURE_COMPARE_MODE, GL.COMPARE_REF_TO_TEXTURE);
      set(GL.TEXTURE_COMPARE_FUNC, compares[desc.Compare]);
    }
    const anisotropy = Math.min(desc.Anisotropy ?? 0, maxAnisotropy);
    const extension = anisotropy > 1 && gl.getExtension("EXT_texture_filter_anisotropic");
    if (extension) {
      gl.samplerParameterf(this.name, extension.TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    }
  }

  free() {
    this.#gl.deleteSampler(this.name);
  }
}
