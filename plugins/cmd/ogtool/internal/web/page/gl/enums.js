// The names of package device, as WebGL has them.

export const GL = globalThis.WebGL2RenderingContext ?? {};

/** @typedef {{internal: number, channels: number, scalar: number, filters: boolean}} TexelFormat */

/** @type {Record<string, TexelFormat>} */
export const texelFormats = {
  r8unorm: { internal: GL.R8, channels: GL.RED, scalar: GL.UNSIGNED_BYTE, filters: true },
  rgba8unorm: { internal: GL.RGBA8, channels: GL.RGBA, scalar: GL.UNSIGNED_BYTE, filters: true },
  "rgba8unorm-srgb": { internal: GL.SRGB8_ALPHA8, channels: GL.RGBA, scalar: GL.UNSIGNED_BYTE, filters: true },
  rgba16float: { internal: GL.RGBA16F, channels: GL.RGBA, scalar: GL.HALF_FLOAT, filters: true },
  r32float: { internal: GL.R32F, channels: GL.RED, scalar: GL.FLOAT, filters: false },
  rgba32float: { internal: GL.RGBA32F, channels: GL.RGBA, scalar: GL.FLOAT, filters: false },
  depth24plus: { internal: GL.DEPTH_COMPONENT24, channels: GL.DEPTH_COMPONENT, scalar: GL.UNSIGNED_INT, filters: false },
};

/** @type {Record<string, number>} */
export const shapes = { "2d": GL.TEXTURE_2D, "2d-array": GL.TEXTURE_2D_ARRAY, cube: GL.TEXTURE_CUBE_MAP };

/** By the filter within a level, and then the one between levels. @type {Record<string, Record<string, number>>} */
export const filters = {
  nearest: { "": GL.NEAREST, nearest: GL.NEAREST_MIPMAP_NEAREST, linear: GL.NEAREST_MIPMAP_LINEAR },
  linear: { "": GL.LINEAR, nearest: GL.LINEAR_MIPMAP_NEAREST, linear: GL.LINEAR_MIPMAP_LINEAR },
};

/** @type {Record<string, number>} */
export const wraps = {
  "": GL.CLAMP_TO_EDGE,
  "clamp-to-edge": GL.CLAMP_TO_EDGE,
  repeat: GL.REPEAT,
  "mirror-repeat": GL.MIRRORED_REPEAT,
};

/** @type {Record<string, number>} */
export const compares = { "less-equal": GL.LEQUAL, always: GL.ALWAYS };

/** @type {Record<string, number>} */
export const factors = {
  zero: GL.ZERO,
  one: GL.ONE,
  "one-minus-src": GL.ONE_MINUS_SRC_COLOR,
  "one-minus-src-alpha": GL.ONE_MINUS_SRC_ALPHA,
  dst: GL.DST_COLOR,
};

/** @type {Record<string, number>} */
export const topologies = {
  "": GL.TRIANGLES,
  "triangle-list": GL.TRIANGLES,
  "triangle-strip": GL.TRIANGLE_STRIP,
  "line-list": GL.LINES,
  "point-list": GL.POINTS,
};

/** @type {Record<string, {count: number, scalar: number, integer?: boolean}>} */
export const vertexFormats = {
  float32x2: { count: 2, scalar: GL.FLOAT },
  float32x3: { count: 3, scalar: GL.FLOAT },
  float32x4: { count: 4, scalar: GL.FLOAT },
  unorm8x4: { count: 4, scalar: GL.UNSIGNED_BYTE },
  unorm16x4: { count: 4, scalar: GL.UNSIGNED_SHORT },
  uint16x4: { count: 4, scalar: GL.UNSIGNED_SHORT, integer: true },
};
