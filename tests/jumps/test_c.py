"""Jumps in C."""


def test_headers_prototypes_and_macros(check_jumps):
    check_jumps(
        {
            "list.h": """
#define «first»FIRST(«argument»l) ((‹argument›l)->head)
typedef struct «tag»node { struct ‹tag›node *«next»next; union { int «count»count; }; } «typedef»node;
typedef struct { node *«head»head; } list;
list *create(void);
""",
            "list.c": '#include "list.h"\nstatic int helper(void) {}\nlist *«body»create(void) {}\n',
            "other/other.h": "struct other { int next; };\ntypedef unsigned size_t;\n",
            "main.c": """#include <stddef.h>
#include "list.h"
static int «helper»helper(void) { return 0; }
int main(void) {
    ‹typedef›node *node = ‹body›create()->‹head›head, made = { .‹next›next = 0 };
    ‹external›size_t total = node->‹next›next[0].‹count›count + ‹helper›helper();
    ‹first›FIRST(create());
}
""",
        }
    )


def test_two_programs_keep_their_own_functions_apart(check_jumps):
    project = check_jumps(
        {
            "server.h": "void show(void);\n",
            "server.c": '#include "server.h"\nvoid «server»show(void) {}\n',
            "status.c": '#include "server.h"\nvoid status(void) { ‹server›show(); }\n',
            "cli.c": "void «cli»show(void) {}\nint main(void) { ‹cli›show(); }\n",
        }
    )
    for place, paths in (("server.c:2", {"server.c", "server.h", "status.c"}), ("cli.c:1", {"cli.c"})):
        assert {use.path for use in project.refs(place).references} == paths


def test_includes_follow_an_edit_and_a_new_header(browse):
    files = {"a.c": '#include "all.h"\nint size = SIZE;\n', "all.h": '#include "one.h"\n'}
    project = browse(files | {"one.h": "#define SIZE 1\n", "two.h": "#define SIZE 2\n"})

    def targets():
        jump = project.definition("a.c:2:12")
        return [each.path for each in jump.results] if jump.resolution == "exact" else None

    assert targets() == ["one.h"]
    (project.root / "all.h").write_text('#include "two.h"\n\n')
    assert targets() == ["two.h"]
    (project.root / "all.h").write_text('#include "three.h"\n')
    assert targets() is None
    (project.root / "three.h").write_text("#define SIZE 3\n")
    assert targets() == ["three.h"]
