package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// The generated code keeps the block of rows in DI, the motions in SI, the count in CX and its frame in BX.
const vectorSize = 32

// bodyRegisters hold the offsets of eight motions while those are gathered or scattered.
var bodyRegisters = [8]string{"AX", "DX", "R8", "R9", "R10", "R11", "R12", "R13"}

// assembler gives a kernel's operations registers, spilling the value that is needed last.
type assembler struct {
	*kernel
	text      strings.Builder
	slots     int            // vectors in the frame
	homes     map[*op]string // the address of each value that is in memory
	uses      map[*op][]int  // the positions at which each value is yet to be read
	registers [16]*op
	gathered  map[op]string // the frame's copy of each word of a motion
}

func assemble(k *kernel) string {
	a := &assembler{kernel: k, homes: map[*op]string{}, uses: map[*op][]int{}, gathered: map[op]string{}}
	a.findUses()
	a.line("MOVQ rows+0(FP), DI")
	a.line("MOVQ blocks+8(FP), CX")
	a.line("MOVQ motions+16(FP), SI")
	a.line("MOVQ p+24(FP), DX")
	a.line("LEAQ 31(SP), BX")
	a.line("ANDQ $-32, BX")
	a.broadcast()
	a.text.WriteString("\nblock:\n")
	a.gather(inA)
	a.gather(inB)
	for _, o := range k.ops {
		if o.code != "" && a.uses[o] != nil {
			a.compute(o)
		}
	}
	for _, s := range k.stores {
		a.line("VMOVUPS %s, %s", a.inRegister(s.result, nil), a.homes[s.word])
	}
	a.scatter(inA)
	a.scatter(inB)
	a.line("ADDQ $%d, DI", k.words[inRow]*vectorSize)
	a.line("DECQ CX")
	a.line("JNZ block")
	a.line("VZEROUPPER")
	a.line("RET")
	return fmt.Sprintf("TEXT ·%sBlocks(SB), $%d-32\n%s", k.name, (a.slots+1)*vectorSize, &a.text)
}

func (a *assembler) line(format string, args ...any) { fmt.Fprintf(&a.text, "\t"+format+"\n", args...) }

func (a *assembler) newSlot() string {
	a.slots++
	return fmt.Sprintf("%d(BX)", (a.slots-1)*vectorSize)
}

// findUses works back from the stores, and so leaves out what nothing needs.
func (a *assembler) findUses() {
	for _, s := range a.stores {
		a.uses[s.result] = append(a.uses[s.result], len(a.ops))
		if slices.ContainsFunc(a.stores, func(other store) bool { return other.word == s.result }) {
			panic(a.name + " copies one word that it changes to another")
		}
	}
	for i, o := range slices.Backward(a.ops) {
		for _, arg := range o.args {
			if arg != nil && a.uses[o] != nil {
				a.uses[arg] = slices.Insert(a.uses[arg], 0, i)
			}
		}
	}
}

// rowWord is the byte offset of a word of all eight rows, as wide.Transpose leaves it.
func (a *assembler) rowWord(word int) int { return word%8*a.words[inRow]*4 + word/8*vectorSize }

// broadcast gives each word of memory its address, and fills those of the parameters and constants.
func (a *assembler) broadcast() {
	for _, o := range a.ops {
		switch {
		case o.code != "":
		case o.area == inRow:
			a.homes[o] = fmt.Sprintf("%d(DI)", a.rowWord(o.word))
		case o.area == inA || o.area == inB:
			a.homes[o] = a.newSlot()
			a.gathered[*o] = a.homes[o]
		case a.uses[o] != nil:
			a.homes[o] = a.newSlot()
			from := fmt.Sprintf("%d(DX)", 4*o.word)
			if o.area == inConstants {
				from = a.homes[o]
				a.line("MOVL $%#x, %s // %v", o.word, from, math.Float32frombits(uint32(o.word)))
			}
			a.line("VBROADCASTSS %s, Y0", from)
			a.line("VMOVUPS Y0, %s", a.homes[o])
		}
	}
}

// quads lists the groups of four words of a motion that the kernel writes, or else that it uses at all.
func (a *assembler) quads(body area, written bool) (quads []int) {
	for _, o := range a.ops {
		stored := slices.ContainsFunc(a.stores, func(s store) bool { return s.word == o })
		if o.code == "" && o.area == body && (stored || !written && a.uses[o] != nil) {
			quads = append(quads, o.word/4)
		}
	}
	return slices.Compact(quads)
}

func (a *assembler) loadOffsets(body area) {
	for lane, register := range bodyRegisters {
		a.line("IMUL3L $%d, %d(DI), %s", a.words[body]*4, a.rowWord(int(body-inA))+4*lane, register)
	}
}

// turn transposes the four by four squares in both halves of Y0 to Y3.
func (a *assembler) turn() {
	a.line("VUNPCKLPS Y1, Y0, Y4")
	a.line("VUNPCKHPS Y1, Y0, Y5")
	a.line("VUNPCKLPS Y3, Y2, Y6")
	a.line("VUNPCKHPS Y3, Y2, Y7")
	a.line("VSHUFPS $0x44, Y6, Y4, Y0")
	a.line("VSHUFPS $0xee, Y6, Y4, Y1")
	a.line("VSHUFPS $0x44, Y7, Y5, Y2")
	a.line("VSHUFPS $0xee, Y7, Y5, Y3")
}

func (a *assembler) gather(body area) {
	a.loadOffsets(body)
	for _, quad := range a.quads(body, false) {
		for i := range 4 {
			a.line("VMOVUPS %d(SI)(%s*1), X%d", 16*quad, bodyRegisters[i], i)
			a.line("VINSERTF128 $1, %d(SI)(%s*1), Y%d, Y%[3]d", 16*quad, bodyRegisters[i+4], i)
		}
		a.turn()
		for i := range 4 {
			a.line("VMOVUPS Y%d, %s", i, a.gathered[op{area: body, word: 4*quad + i}])
		}
	}
}

func (a *assembler) scatter(body area) {
	quads := a.quads(body, true)
	if quads != nil {
		a.loadOffsets(body)
	}
	for _, quad := range quads {
		for i := range 4 {
			a.line("VMOVUPS %s, Y%d", a.gathered[op{area: body, word: 4*quad + i}], i)
		}
		a.turn()
		for i := range 4 {
			a.line("VMOVUPS X%d, %d(SI)(%s*1)", i, 16*quad, bodyRegisters[i])
			a.line("VEXTRACTF128 $1, Y%d, %d(SI)(%s*1)", i, 16*quad, bodyRegisters[i+4])
		}
	}
}

// compute emits one instruction. Go's assembler takes operands last first, and only one of them may be in memory.
func (a *assembler) compute(o *op) {
	args := slices.DeleteFunc(slices.Clone(o.args[:]), func(arg *op) bool { return arg == nil })
	var operands []string
	for i, arg := range args {
		if i == min(1, len(args)-1) && !slices.Contains(a.registers[:], arg) {
			operands = append(operands, a.homes[arg])
		} else {
			operands = append(operands, a.inRegister(arg, args))
		}
	}
	slices.Reverse(operands)
	for _, arg := range args {
		a.uses[arg] = a.uses[arg][1:]
	}
	a.line("%s %s, Y%d", o.code, strings.Join(operands, ", "), a.allocate(o, nil))
}

func (a *assembler) inRegister(o *op, keep []*op) string {
	register := slices.Index(a.registers[:], o)
	if register < 0 {
		register = a.allocate(o, keep)
		a.line("VMOVUPS %s, Y%d", a.homes[o], register)
	}
	return fmt.Sprint("Y", register)
}

// allocate gives o a register, other than those of the values to keep.
func (a *assembler) allocate(o *op, keep []*op) (best int) {
	latest := -1
	for i, held := range a.registers {
		next := math.MaxInt
		if len(a.uses[held]) > 0 {
			next = a.uses[held][0]
		}
		if next > latest && !slices.Contains(keep, held) {
			best, latest = i, next
		}
	}
	if evicted := a.registers[best]; latest != math.MaxInt && a.homes[evicted] == "" {
		a.homes[evicted] = a.newSlot()
		a.line("VMOVUPS Y%d, %s", best, a.homes[evicted])
	}
	a.registers[best] = o
	return best
}
