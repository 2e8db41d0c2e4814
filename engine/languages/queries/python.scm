(function_definition
  name: (identifier) @name
  body: (block . (expression_statement . (string) @doc)?)) @function

(class_definition
  name: (identifier) @name
  body: (block . (expression_statement . (string) @doc)?)) @class

(decorator) @decorator

(type_alias_statement . (type [(identifier) @name (generic_type (identifier) @name)])) @type

(assignment left: [(identifier) @name (pattern_list (identifier) @name)]) @variable
(assignment
  left: [
    (attribute object: (identifier) @_self attribute: (identifier) @name)
    (pattern_list (attribute object: (identifier) @_self attribute: (identifier) @name))]
  (#eq? @_self "self")) @attribute

(import_statement name: [(dotted_name) @source (aliased_import name: (_) @source)]) @import

(import_from_statement
  module_name: (_) @source
  [name: (dotted_name) @member
   (aliased_import name: (_) @member)
   (wildcard_import)]) @import
