(header module: (_) @path) @module
[(data_type name: (_) @name) (newtype name: (_) @name) (type_synonym name: (_) @name)
 (type_family name: (_) @name) (data_family name: (_) @name)] @type
(class name: (_) @name) @trait

; An instance's methods go under its type where that has a name, else under its class.
(instance name: (_) @name) @extension
(instance
  patterns: (type_patterns [
    (name) @path
    (qualified) @path
    (parens (apply constructor: [(name) @path (qualified) @path (apply constructor: (name) @path)]))] .)) @extension

(data_constructor constructor: [(prefix name: (_) @name) @constant (record name: (_) @name @constant)])
(gadt_constructor name: (_) @name) @constant
(field name: (field_name) @name) @property

; What `where` and `let` bind is local, functions too, so each pattern names its parent.
(declarations [
  (signature name: [(variable) @name (prefix_id (_) @name)])
  (signature names: (binding_list (variable) @name))
  (function name: [(variable) @name (prefix_id (_) @name)] . (patterns) . (match) @body)
  (function . (infix operator: [(operator) @name (infix_id (_) @name)]))
  (bind name: [(variable) @name (prefix_id (_) @name)] . (match) @body)
  (pattern_synonym (signature synonym: (constructor) @name))
  (foreign_import signature: (signature name: (_) @name))] @function @clause)

(class_declarations [
  (signature name: [(variable) @name (prefix_id (_) @name)])
  (signature names: (binding_list (variable) @name))
  (default_signature (signature name: (_) @name))
  (function name: (variable) @name)
  (bind name: (variable) @name)] @method @clause)

(instance_declarations [
  (signature name: [(variable) @name (prefix_id (_) @name)])
  (function name: [(variable) @name (prefix_id (_) @name)] . (patterns) . (match) @body)
  (function . (infix operator: [(operator) @name (infix_id (_) @name)]))
  (bind name: [(variable) @name (prefix_id (_) @name)] . (match) @body)] @method @clause)

(pragma) @decorator

(import module: (_) @source) @import
