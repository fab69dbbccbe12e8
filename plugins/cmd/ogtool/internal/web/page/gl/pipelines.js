// Shaders, layouts and pipelines. The descriptions are those of package device.

import { compares, factors, GL, topologies, vertexFormats } from "./enums.js";

/** What makes GLSL 3.30 into GLSL ES 3.00. */
const preamble = `#version 300 es
${["float", "int", "sampler2D", "sampler2DArray", "sampler2DShadow", "sampler2DArrayShadow", "samplerCube"]
  .map((type) => `precision highp ${type};`)
  .join("\n")}
`;

// As in package opengl, every vertex shader negates Y, so that pictures run from the top down.
const vertexStart = "#define main ogVertexMain\n";
const vertexEnd = "\n#undef main\nvoid main() { ogVertexMain(); gl_Position.y = -gl_Position.y; }\n";

/** A driver's verdict on a shader or a program. */
export class CompileError extends Error {}

export class Shader {
  #gl;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{Stage: string, Source: string}} desc
   */
  constructor(gl, { Stage, Source }) {
    const isVertex = Stage === "vertex";
    const source = `#line 1\n${Source}`;
    this.#gl = gl;
    this.name = /** @type {WebGLShader} */ (gl.createShader(isVertex ? GL.VERTEX_SHADER : GL.FRAGMENT_SHADER));
    gl.shaderSource(this.name, preamble + (isVertex ? vertexStart + source + vertexEnd : source));
    gl.compileShader(this.name);
    if (!gl.getShaderParameter(this.name, GL.COMPILE_STATUS)) {
      const log = gl.getShaderInfoLog(this.name) ?? "";
      this.free();
      throw new CompileError(log);
    }
  }

  free() {
    this.#gl.deleteShader(this.name);
  }
}

/** device.BindingKind */
export const kinds = { uniforms: 0, dynamicUniforms: 1, texture: 2 };

/** A group's share of the 32 texture units and the 24 uniform buffers that every device has. */
const unitsPerGroup = 8;
const blocksPerGroup = 6;

export class Layout {
  /** @param {{Entries: {Name: string, Kind: number}[] | null}} desc */
  constructor({ Entries }) {
    let textures = 0;
    let blocks = 0;
    this.entries = (Entries ?? []).map(({ Name, Kind }) => {
      const isTexture = Kind === kinds.texture;
      const index = isTexture ? textures++ : blocks++;
      /** The texture unit or the uniform buffer, by the index of the group. @param {number} group */
      const slot = (group) => group * (isTexture ? unitsPerGroup : blocksPerGroup) + index;
      return { name: Name, kind: Kind, slot };
    });
  }
}

/**
 * @typedef {object} PipelineDesc
 * @property {{Stride: number, PerInstance: boolean,
 *   Attributes: {Location: number, Format: string, Offset: number}[]}[] | null} Buffers
 * @property {string} Topology
 * @property {string} Cull
 * @property {boolean} Clockwise
 * @property {{Compare: string, Write: boolean, Bias: number, SlopeBias: number}} Depth
 * @property {{SrcColor: string, DstColor: string, SrcAlpha: string, DstAlpha: string}} Blend
 */

export class Pipeline {
  /** The locations that it feeds, as bits. */
  attributes = 0;
  #gl;
  #desc;
  #program;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {PipelineDesc} desc
   * @param {Shader[]} shaders
   * @param {Layout[]} layouts
   */
  constructor(gl, desc, shaders, layouts) {
    this.#gl = gl;
    this.#desc = desc;
    this.mode = topologies[desc.Topology];
    this.buffers = desc.Buffers ?? [];
    for (const { Location } of this.buffers.flatMap((buffer) => buffer.Attributes)) {
      this.attributes |= 1 << Location;
    }
    this.#program = gl.createProgram();
    for (const shader of shaders) {
      gl.attachShader(this.#program, shader.name);
    }
    gl.linkProgram(this.#program);
    if (!gl.getProgramParameter(this.#program, GL.LINK_STATUS)) {
      const log = gl.getProgramInfoLog(this.#program) ?? "";
      this.free();
      throw new CompileError(log);
    }
    this.#assignSlots(layouts);
  }

  /** Sets all the state that it stands for, but its vertex attributes. */
  apply() {
    const gl = this.#gl;
    const { Cull, Clockwise, Depth, Blend } = this.#desc;
    /** @type {(capability: number, on: unknown) => void} */
    const enable = (capability, on) => (on ? gl.enable(capability) : gl.disable(capability));
    gl.useProgram(this.#program);
    enable(GL.CULL_FACE, Cull);
    gl.frontFace(Clockwise ? GL.CCW : GL.CW); // negating Y turned the winding round
    enable(GL.DEPTH_TEST, Depth.Compare);
    if (Depth.Compare) {
      gl.depthFunc(compares[Depth.Compare]);
      gl.depthMask(Depth.Write);
    }
    enable(GL.POLYGON_OFFSET_FILL, Depth.Bias || Depth.SlopeBias);
    gl.polygonOffset(Depth.SlopeBias, Depth.Bias);
    enable(GL.BLEND, Blend.SrcColor);
    if (Blend.SrcColor) {
      const { SrcColor, DstColor, SrcAlpha, DstAlpha } = Blend;
      gl.blendFuncSeparate(factors[SrcColor], factors[DstColor], factors[SrcAlpha], factors[DstAlpha]);
    }
  }

  /**
   * Points the attributes of one slot at the bound buffer.
   * @param {number} slot
   * @param {number} offset
   */
  point(slot, offset) {
    const gl = this.#gl;
    const { Stride, PerInstance, Attributes } = this.buffers[slot];
    for (const { Location, Format, Offset } of Attributes) {
      const { count, scalar, integer } = vertexFormats[Format];
      if (integer) {
        gl.vertexAttribIPointer(Location, count, scalar, Stride, offset + Offset);
      } else {
        gl.vertexAttribPointer(Location, count, scalar, scalar !== GL.FLOAT, Stride, offset + Offset);
      }
      gl.vertexAttribDivisor(Location, PerInstance ? 1 : 0);
    }
  }

  free() {
    this.#gl.deleteProgram(this.#program);
  }

  /** Points each named block and sampler at its slot, which GLSL cannot do itself. @param {Layout[]} layouts */
  #assignSlots(layouts) {
    const gl = this.#gl;
    const program = this.#program;
    gl.useProgram(program);
    layouts.forEach((layout, group) => {
      for (const { name, kind, slot } of layout.entries) {
        if (kind === kinds.texture) {
          gl.uniform1i(gl.getUniformLocation(program, name), slot(group));
          continue;
        }
        const block = gl.getUniformBlockIndex(program, name);
        if (block !== GL.INVALID_INDEX) {
          gl.uniformBlockBinding(program, block, slot(group));
        }
      }
    });
  }
}
