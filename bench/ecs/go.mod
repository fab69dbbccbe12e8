module github.com/ogkernel/ogkernel/bench/ecs

go 1.26.0

require github.com/ogkernel/ogkernel v0.0.0

require (
	github.com/zeebo/xxh3 v1.2.1 // indirect
	golang.org/x/sys v0.51.0
)

replace github.com/ogkernel/ogkernel => ../..
