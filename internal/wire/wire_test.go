package wire

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bufbuild/protocompile"
	"google.golang.org/protobuf/reflect/protoreflect"
)

var promise = flag.Bool("promise", false, "add what is new in plugin.proto to testdata/promised.txt")

// facts lists all that a plugin built against a file depends on.
func facts(file protoreflect.FileDescriptor) (list []string) {
	var add func(protoreflect.MessageDescriptors, protoreflect.EnumDescriptors)
	add = func(messages protoreflect.MessageDescriptors, enums protoreflect.EnumDescriptors) {
		for i := range enums.Len() {
			for values, j := enums.Get(i).Values(), 0; j < values.Len(); j++ {
				list = append(list, fmt.Sprintf("value %s = %d", values.Get(j).FullName(), values.Get(j).Number()))
			}
		}
		for i := range messages.Len() {
			m := messages.Get(i)
			for j := range m.Fields().Len() {
				f := m.Fields().Get(j)
				kind := f.Kind().String()
				if f.Message() != nil {
					kind = string(f.Message().FullName())
				} else if f.Enum() != nil {
					kind = string(f.Enum().FullName())
				}
				list = append(list,
					fmt.Sprintf("field %s = %d: %s, list %v, presence %v",
						f.FullName(), f.Number(), kind, f.IsList(), f.HasPresence()))
			}
			add(m.Messages(), m.Enums())
		}
	}
	add(file.Messages(), file.Enums())
	for i := range file.Services().Len() {
		for methods, j := file.Services().Get(i).Methods(), 0; j < methods.Len(); j++ {
			m := methods.Get(j)
			list = append(list,
				fmt.Sprintf("rpc %s(%s) %s, streams %v %v",
					m.FullName(), m.Input().Name(), m.Output().Name(), m.IsStreamingClient(), m.IsStreamingServer()))
		}
	}
	slices.Sort(list)
	return list
}

func compile(t *testing.T, source string) []string {
	t.Helper()
	compiler := protocompile.Compiler{
		Resolver: &protocompile.SourceResolver{
			Accessor: protocompile.SourceAccessorFromMap(map[string]string{"p": source}),
		},
	}
	files, err := compiler.Compile(t.Context(), "p")
	if err != nil {
		t.Fatal(err)
	}
	return facts(files[0])
}

func missing(from, in []string) []string {
	return slices.DeleteFunc(slices.Clone(from), func(fact string) bool { return slices.Contains(in, fact) })
}

func TestProtocolOnlyGrows(t *testing.T) {
	source, err := os.ReadFile("../../plugins/wire/plugin.proto")
	if err != nil {
		t.Fatal(err)
	}
	now := compile(t, string(source))
	if !slices.Equal(now, facts(File_plugin_proto)) {
		t.Error("the Go code is not that of plugin.proto: run make generate")
	}
	text, _ := os.ReadFile("testdata/promised.txt")
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	if broken := missing(promised, now); len(broken) > 0 {
		t.Fatalf("existing plugins depend on these, which have changed or gone:\n%s", strings.Join(broken, "\n"))
	}
	if *promise {
		if err := os.WriteFile("testdata/promised.txt", []byte(strings.Join(now, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if added := missing(now, promised); len(added) > 0 {
		t.Errorf("these are new; promise them with make promise:\n%s", strings.Join(added, "\n"))
	}
	if retyped := compile(t, strings.Replace(string(source), "uint64 value = 1;", "string value = 1;",
		1)); len(missing(now, retyped)) != 1 {
		t.Error("retyping a field would go unnoticed")
	}
}
