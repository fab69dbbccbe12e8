package webgl

import "github.com/ogkernel/ogkernel/render-gl/internal/device"

// These are the methods of the page's Device. Those that return a bool report whether they succeeded.

//go:wasmimport webgl create
func create(id uint32, kind, description string) bool

//go:wasmimport webgl destroy
func destroy(id uint32)

//go:wasmimport webgl writeBuffer
//go:noescape
func writeBuffer(b device.Buffer, offset int32, data string)

//go:wasmimport webgl writeTexture
//go:noescape
func writeTexture(t device.Texture, mip, layer, x, y, width, height int32, data string)

//go:wasmimport webgl generateMips
func generateMips(t device.Texture)

//go:wasmimport webgl readTexture
func readTexture(t device.Texture, mip, layer int32, into string)

//go:wasmimport webgl attachColor
func attachColor(view, resolve device.View, clears bool, r, g, b, a float32)

//go:wasmimport webgl beginPass
func beginPass(depth, resolve device.View, clears bool)

//go:wasmimport webgl setPipeline
func setPipeline(p device.Pipeline)

//go:wasmimport webgl setBindGroup
func setBindGroup(index int32, g device.BindGroup, offset int32)

//go:wasmimport webgl setVertexBuffer
func setVertexBuffer(slot int32, b device.Buffer, offset int32)

//go:wasmimport webgl setIndexBuffer
func setIndexBuffer(b device.Buffer, indexBytes, offset int32)

//go:wasmimport webgl setViewport
func setViewport(x, y, width, height int32)

//go:wasmimport webgl setScissor
func setScissor(x, y, width, height int32)

//go:wasmimport webgl draw
func draw(vertices, instances, firstVertex, firstInstance int32)

//go:wasmimport webgl drawIndexed
func drawIndexed(indices, instances, firstIndex, baseVertex, firstInstance int32)

//go:wasmimport webgl endPass
func endPass()

//go:wasmimport webgl present
func present(picture device.View, canvasWidth, canvasHeight, x, y, width, height int32)

//go:wasmimport webgl check
func check() bool
