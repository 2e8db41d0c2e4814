(call
  target: (identifier) @_call (#eq? @_call "defmodule")
  (arguments . (alias) @path)
  (do_block
    (unary_operator operand: (call target: (identifier) @_doc (#eq? @_doc "moduledoc"))) @doc)) @module
(call target: (identifier) @_call (#eq? @_call "defmodule") (arguments . (_) @path)) @module
(call target: (identifier) @_call (#eq? @_call "defprotocol") (arguments . (_) @path)) @interface
(call
  target: (identifier) @_call (#eq? @_call "defimpl")
  (arguments . (_) (keywords . (pair value: (alias) @path)))) @extension

(call
  target: (identifier) @_call (#any-of? @_call "def" "defp" "defdelegate" "defguard" "defguardp")
  (arguments . [
    (identifier) @name
    (call target: (identifier) @name (arguments) @parameters)
    (binary_operator
      left: [(identifier) @name (call target: (identifier) @name (arguments) @parameters)]
      operator: "when")])
  (do_block)? @body) @function @clause

(call
  target: (identifier) @_call (#any-of? @_call "defmacro" "defmacrop")
  (arguments . [
    (identifier) @name
    (call target: (identifier) @name (arguments) @parameters)
    (binary_operator
      left: [(identifier) @name (call target: (identifier) @name (arguments) @parameters)]
      operator: "when")])
  (do_block)? @body) @macro @clause

(call
  target: (identifier) @_call (#any-of? @_call "test" "describe")
  (arguments . (string (quoted_content)) @name)
  (do_block) @body) @test_case

(unary_operator
  operand: (call
    target: (identifier) @_attribute (#any-of? @_attribute "type" "typep" "opaque")
    (arguments (binary_operator left: [(identifier) @name (call target: (identifier) @name)])))) @type
(unary_operator
  operand: (call
    target: (identifier) @_attribute (#any-of? @_attribute "callback" "macrocallback")
    (arguments (binary_operator left: [
      (identifier) @name
      (call target: (identifier) @name)
      (binary_operator left: (call target: (identifier) @name))])))) @function

(unary_operator
  operator: "@"
  operand: (call
    target: (identifier) @_attribute (#any-of? @_attribute "doc" "typedoc")
    (arguments [(string) (sigil)]))) @preamble
(unary_operator
  operator: "@"
  operand: (call
    target: (identifier) @_attribute (#any-of? @_attribute "spec" "impl" "deprecated" "tag"))) @decorator
(unary_operator
  operator: "@"
  operand: (call
    target: (identifier) @_attribute (#eq? @_attribute "doc")
    (arguments [(boolean) (keywords)]))) @decorator
(unary_operator
  operator: "@"
  operand: (call
    target: (identifier) @name
    (#not-match? @name "^(type|module)?(doc|tag)$|^(spec|impl|deprecated|typep?|opaque|behaviour|derive|dialyzer)$")
    (#not-match? @name "callbacks?$|compile$|^enforce_keys$|^external_resource$"))) @constant

(call
  target: (identifier) @_call (#any-of? @_call "defstruct" "defexception")
  (arguments [
    (keywords (pair key: (_) @name) @property)
    (list [(atom) @name @property (keywords (pair key: (_) @name) @property)])]))

(call
  target: (identifier) @_call (#any-of? @_call "alias" "import" "require" "use")
  (arguments . [(alias) @source (dot left: (alias) @source right: (tuple (alias) @member))])) @import
