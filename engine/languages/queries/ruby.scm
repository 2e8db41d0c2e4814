(module name: (_) @path) @module
(class name: (_) @path) @class

(program (method name: (_) @name body: (_)? @body) @function)
(method name: (_) @name) @method
(singleton_method object: (constant) @scope name: (_) @name) @method
(singleton_method name: (_) @name) @method
(alias name: (_) @name) @method

(call
  method: (identifier) @_call (#any-of? @_call "alias_method" "define_method")
  arguments: (argument_list . [(simple_symbol) (string)] @name)) @method
(call
  method: (identifier) @_call (#any-of? @_call "attr_reader" "attr_writer" "attr_accessor")
  arguments: (argument_list (simple_symbol) @name)) @property

(assignment
  left: (constant) @name
  right: (call receiver: (constant) @_maker (#any-of? @_maker "Struct" "Class" "Data"))) @class
(assignment left: (constant) @name) @constant
(program (assignment left: [(identifier) (global_variable)] @name) @variable)
(assignment left: (class_variable) @name) @property
[(assignment left: (instance_variable) @name) (operator_assignment left: (instance_variable) @name)] @attribute
(call
  receiver: (constant) @_maker (#any-of? @_maker "Struct" "Data")
  arguments: (argument_list (simple_symbol) @name @property))

(call
  method: (identifier) @_call (#any-of? @_call "require" "load" "autoload")
  arguments: (argument_list (string) @source)) @import
(call
  method: (identifier) @relative (#eq? @relative "require_relative")
  arguments: (argument_list (string) @source)) @import

; Rails and its kin define methods from a symbol.
(call
  !receiver
  method: (identifier) @_call (#eq? @_call "scope")
  arguments: (argument_list . (simple_symbol) @name . [(lambda) (call)])) @method
(call
  !receiver
  method: (identifier) @_call
  (#any-of? @_call "has_many" "has_one" "belongs_to" "has_and_belongs_to_many" "has_one_attached" "has_many_attached" "attribute" "enum")
  arguments: (argument_list . (simple_symbol) @name)) @property

; RSpec, Minitest and Rails.
(call
  method: (identifier) @_call
  (#match? @_call "^[fx]?(describe|context|it|specify|example|scenario|feature|test|shared_examples(_for)?|shared_context)$")
  arguments: (argument_list . [(string) (constant) (scope_resolution)] @name)
  block: (_) @body) @test_case
