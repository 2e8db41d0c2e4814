((call target: (identifier) @_keyword (arguments . (alias) @name)) @define.module (#any-of? @_keyword "defmodule" "defprotocol"))
((call target: (identifier) @_keyword (arguments . (alias) @source (keywords (pair value: (alias) @name)))) @define.import (#eq? @_keyword "alias"))
((call target: (identifier) @_keyword (arguments . (alias) @name @source .)) @define.import (#eq? @_keyword "alias") (#set! spelling "(\\w+)$"))
((call target: (identifier) @_keyword (arguments (dot left: (alias) @source right: (tuple (alias) @name @member @define.import)))) (#eq? @_keyword "alias"))
((call target: (identifier) @_keyword (arguments . (alias) @source)) @define.wildcard (#eq? @_keyword "import") (#set! static))

; A function's clauses are all its definition.
((call target: (identifier) @_keyword (arguments . [
    (identifier) @name (call target: (identifier) @name) (binary_operator left: (call target: (identifier) @name) operator: "when")])) @define.function
  (#match? @_keyword "^def(p|macrop?|guardp?|delegate)?$") (#set! declaration))
((call target: (identifier) @_keyword (arguments . [
    (call (arguments (_) @name @define.parameter)) (binary_operator left: (call (arguments (_) @name @define.parameter)) operator: "when")]))
  (#match? @_keyword "^def(p|macrop?|guardp?|delegate)?$"))
(stab_clause) @scope.block
(stab_clause left: [(arguments) @name (binary_operator left: (arguments) @name)] @define.variable)
(call (arguments (binary_operator operator: "<-"))) @scope.block
(binary_operator left: (_) @name operator: ["=" "<-"] right: (_) @value) @define.variable
((unary_operator operator: "@" operand: (call target: (identifier) @name)) @define.constant
  (#not-any-of? @name "doc" "moduledoc" "typedoc" "spec" "impl" "type" "typep" "callback" "behaviour") (#set! space "attribute"))
