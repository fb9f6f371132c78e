package compat

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Surface writes all that other modules can use as the declarations of one
// package, in which api.Memory is Api_Memory. A type that they can reach but not
// name, such as one behind an alias, starts with a small letter.
//
// One package is needed because apidiff does not follow a type into another: it
// would call every new alias a break, and miss a method that is lost behind one.
func (m *Module) Surface() string {
	w := &surfaceWriter{module: m, declarations: map[string]string{}, imports: map[string]string{}}
	for _, p := range m.public {
		for _, name := range p.Scope().Names() {
			if token.IsExported(name) {
				w.declare(p.Scope().Lookup(name))
			}
		}
	}
	lines := []string{"package surface", ""}
	for _, path := range slices.Sorted(maps.Keys(w.imports)) {
		lines = append(lines, fmt.Sprintf("import %s %q", w.imports[path], path))
	}
	lines = append(lines, "")
	for _, name := range slices.Sorted(maps.Keys(w.declarations)) {
		lines = append(lines, w.declarations[name])
	}
	return strings.Join(lines, "\n") + "\n"
}

type surfaceWriter struct {
	module *Module
	// declarations holds the code for each flat name, and imports the name for each path.
	declarations map[string]string
	imports      map[string]string
}

var notInName = regexp.MustCompile(`\W`)

func (w *surfaceWriter) flatName(object types.Object) string {
	folder := strings.TrimPrefix(object.Pkg().Path(), w.module.path+"/")
	name := notInName.ReplaceAllString(folder, "_") + "_" + object.Name()
	if object.Exported() && !isInternal(folder) {
		return strings.ToUpper(name[:1]) + name[1:]
	}
	return name
}

// declare adds an object, and the types that it mentions. It returns the flat name.
func (w *surfaceWriter) declare(object types.Object) string {
	name := w.flatName(object)
	if _, seen := w.declarations[name]; seen {
		return name
	}
	w.declarations[name] = "" // A type can mention itself.
	var code string
	switch o := object.(type) {
	case *types.Const:
		code = "const " + name + " = " + w.constant(o)
	case *types.Var:
		code = "var " + name + " " + w.spell(o.Type())
	case *types.Func:
		code = "func " + name + w.signature(o) + " {}"
	case *types.TypeName:
		code = w.typeDeclaration(name, o)
	}
	w.declarations[name] = code
	return name
}

// ownName matches a name that spell has marked as the module's own.
var ownName = regexp.MustCompile(`<<([^>]+)>>\.(\w+)`)

// spell writes a type with flat names.
func (w *surfaceWriter) spell(t types.Type) string {
	own := map[string]*types.Package{}
	marked := types.TypeString(t, func(p *types.Package) string {
		if strings.HasPrefix(p.Path(), w.module.path+"/") {
			own[p.Path()] = p
			return "<<" + p.Path() + ">>"
		}
		w.imports[p.Path()] = notInName.ReplaceAllString(p.Path(), "_")
		return w.imports[p.Path()]
	})
	return ownName.ReplaceAllStringFunc(marked, func(found string) string {
		parts := ownName.FindStringSubmatch(found)
		return w.declare(own[parts[1]].Scope().Lookup(parts[2]))
	})
}

// madeUpName is what the compiler calls an unnamed result of a function that returns from a loop over an iterator.
var madeUpName = regexp.MustCompile(`#rv\d+ `)

func (w *surfaceWriter) signature(f *types.Func) string {
	return madeUpName.ReplaceAllString(strings.TrimPrefix(w.spell(f.Type()), "func"), "")
}

func (w *surfaceWriter) constant(c *types.Const) string {
	value := c.Val().ExactString()
	if c.Val().Kind() == constant.Float {
		// The exact form is an integer or a fraction of two, which must stay floats.
		value = strings.ReplaceAll(value, "/", ".0/") + ".0"
	}
	if basic, ok := c.Type().(*types.Basic); ok && basic.Info()&types.IsUntyped != 0 {
		return value
	}
	return w.spell(c.Type()) + "(" + value + ")"
}

// typeParameters returns them as a declaration has them, and as a receiver does.
func (w *surfaceWriter) typeParameters(list *types.TypeParamList) (declared, received string) {
	if list.Len() == 0 {
		return "", ""
	}
	var names, constrained []string
	for p := range list.TypeParams() {
		names = append(names, p.Obj().Name())
		constrained = append(constrained, p.Obj().Name()+" "+w.spell(p.Constraint()))
	}
	return "[" + strings.Join(constrained, ", ") + "]", "[" + strings.Join(names, ", ") + "]"
}

func (w *surfaceWriter) typeDeclaration(name string, object *types.TypeName) string {
	if alias, ok := object.Type().(*types.Alias); ok {
		declared, _ := w.typeParameters(alias.TypeParams())
		return "type " + name + declared + " = " + w.spell(alias.Rhs())
	}
	named := object.Type().(*types.Named)
	declared, received := w.typeParameters(named.TypeParams())
	var methods []string
	for method := range named.Methods() {
		if !method.Exported() {
			continue
		}
		receiver := name + received
		if _, ok := method.Signature().Recv().Type().(*types.Pointer); ok {
			receiver = "*" + receiver
		}
		methods = append(methods, "\nfunc ("+receiver+") "+method.Name()+w.signature(method)+" {}")
	}
	slices.Sort(methods)
	return "type " + name + declared + " " + w.underlying(named) + strings.Join(methods, "")
}

func (w *surfaceWriter) underlying(named *types.Named) string {
	switch t := named.Underlying().(type) {
	case *types.Struct:
		return block("struct", w.fields(t))
	case *types.Interface:
		if t.IsMethodSet() {
			var methods []string
			for method := range t.Methods() {
				methods = append(methods, method.Name()+w.signature(method))
			}
			return block("interface", methods)
		}
	}
	return w.spell(named.Underlying())
}

// fields leaves out the private ones, but keeps whether they let the struct be compared.
func (w *surfaceWriter) fields(s *types.Struct) (lines []string) {
	incomparable := false
	for field := range s.Fields() {
		switch {
		case field.Embedded():
			lines = append(lines, w.spell(field.Type()))
		case field.Exported():
			lines = append(lines, field.Name()+" "+w.spell(field.Type()))
		case !types.Comparable(field.Type()):
			incomparable = true
		}
	}
	if incomparable {
		lines = append(lines, "_ [0]func()")
	}
	return lines
}

func block(keyword string, lines []string) string {
	return strings.Join(append([]string{keyword + " {"}, lines...), "\n\t") + "\n}"
}
