package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// shrink rewrites the data of a Go WebAssembly module so that it compresses
// better. The code is untouched.
//
// Go's linker cuts the data into about 100,000 segments around runs of zeros,
// whose headers cost more than the zeros would; they are joined again. And the
// tables that turn a crash's stack into names and lines are blanked: the same
// input gives the same crash natively, with its trace.
func shrink(module []byte) ([]byte, error) {
	const headerSize, dataSection, dataCountSection = 8, 11, 12
	if !bytes.HasPrefix(module, []byte("\x00asm\x01\x00\x00\x00")) {
		return nil, errors.New("the compiler's output is not a WebAssembly module")
	}
	out := bytes.Clone(module[:headerSize])
	for r := (cursor{module[headerSize:]}); len(r.rest) > 0; {
		id := r.take(1)[0]
		body := r.take(r.number())
		switch id {
		case dataCountSection:
			continue
		case dataSection:
			memory := loadSegments(body)
			if err := blankSymbols(memory); err != nil {
				return nil, err
			}
			body = storeSegments(memory)
		}
		out = append(binary.AppendUvarint(append(out, id), uint64(len(body))), body...)
	}
	return out, nil
}

type cursor struct{ rest []byte }

func (c *cursor) take(n int) (taken []byte) {
	taken, c.rest = c.rest[:n], c.rest[n:]
	return taken
}

func (c *cursor) number() int {
	n, size := binary.Uvarint(c.rest)
	c.take(size)
	return int(n)
}

// A segment is: memory 0, i32.const ADDRESS, end, LENGTH, its bytes.
const i32Const, endOfExpression = 0x41, 0x0b

func loadSegments(section []byte) (memory []byte) {
	r := cursor{section}
	for range r.number() {
		r.take(2)
		address := r.number()
		r.take(1)
		data := r.take(r.number())
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	return memory
}

// storeSegments splits only at long runs of zeros.
func storeSegments(memory []byte) []byte {
	gap := make([]byte, 4096)
	var segments []byte
	count := 0
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		data, after, _ := bytes.Cut(rest, gap)
		segments = append(segments, 0, i32Const)
		// The address is signed, so its last byte must leave the sign bit clear.
		address := len(memory) - len(rest)
		for ; address >= 0x40; address >>= 7 {
			segments = append(segments, byte(address)|0x80)
		}
		segments = append(binary.AppendUvarint(append(segments, byte(address), endOfExpression), uint64(len(data))), data...)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(binary.AppendUvarint(nil, uint64(count)), segments...)
}

// The layout of the runtime's pcHeader and _func, as of Go 1.20 to 1.26.
const (
	pcHeaderMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	funcName       = 4
	funcSP         = 16
	funcFile       = 20
	funcLine       = 24
	funcTableCount = 28
	funcUnit       = 32
	funcStartLine  = 36
	funcDataCount  = 43
	funcFirstTable = 44

	// Tables that only signals and tracebacks read. WebAssembly has no signals.
	preemptionTable    = 0
	liveArgumentsTable = 3
	// Data that only tracebacks read.
	argumentLayout = 5
	liveArguments  = 6
	absent         = 1<<32 - 1
)

// blankSymbols zeroes file names, line tables and function names. The tables
// that the collector and the stack need stay, as do the runtime's own names, by
// which it knows its goroutines.
func blankSymbols(memory []byte) error {
	start := bytes.Index(memory, []byte(pcHeaderMagic))
	if start < 0 {
		return errors.New("this release of Go lays out its function table in a way that build/shrink.go does not know")
	}
	header, order := memory[start:], binary.LittleEndian
	field := func(index int) uint64 { return order.Uint64(header[8*index:]) }
	names, tables, functions := header[field(4):field(5)], header[field(7):field(8)], header[field(8):]
	keptNames, keptTables := make([]byte, len(names)), make([]byte, len(tables))
	for i := range field(1) {
		function := functions[order.Uint32(functions[8*i+4:]):]
		keepTable(keptTables, tables, order.Uint32(function[funcSP:]))
		blanked := []int{funcFile, funcLine, funcUnit, funcStartLine}
		tableCount := int(order.Uint32(function[funcTableCount:]))
		for table := range tableCount {
			if offset := funcFirstTable + 4*table; table == preemptionTable || table == liveArgumentsTable {
				blanked = append(blanked, offset)
			} else {
				keepTable(keptTables, tables, order.Uint32(function[offset:]))
			}
		}
		for data := argumentLayout; data <= liveArguments && data < int(function[funcDataCount]); data++ {
			order.PutUint32(function[funcFirstTable+4*(tableCount+data):], absent)
		}
		at := order.Uint32(function[funcName:])
		if name, _, _ := bytes.Cut(names[at:], []byte{0}); bytes.HasPrefix(name, []byte("runtime.")) {
			copy(keptNames[at:], name)
		} else {
			blanked = append(blanked, funcName)
		}
		for _, offset := range blanked {
			order.PutUint32(function[offset:], 0)
		}
	}
	copy(names, keptNames)
	copy(tables, keptTables)
	clear(header[field(5):field(7)])
	return nil
}

// keepTable copies one table: pairs of numbers, up to a 0 in place of any pair but the first.
func keepTable(kept, tables []byte, offset uint32) {
	if offset == 0 {
		return
	}
	r := cursor{tables[offset:]}
	for first := true; r.number() != 0 || first; first = false {
		r.number()
	}
	copy(kept[offset:], tables[offset:len(tables)-len(r.rest)])
}
