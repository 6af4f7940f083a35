:- module(hypolog_toplevel_learning,
          [ parent_learn/4              % +Module, +Options, -Program, -Text
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/3]).
:- use_module(library_task).
:- use_module(loader).
:- use_module(toplevel).
:- use_module(toplevel_link).

/** <module> Hands the toplevel's task, as it is now, to Python's learner
*/

%!  parent_learn(+Module, +Options, -Program, -Text) is det.
%
%   Text is Program as `hypolog learn` prints it. Python has the task as it was
%   loaded, so only the examples and what has changed since are sent.

parent_learn(Module, Options, Program, Text) :-
    task_examples(Module, Options, Positives, Negatives),
    append(Positives, Negatives, Examples),
    task_targets(Examples, Options, Targets),
    task_relations(Module, Targets, Options, Relations),
    with_output_to(string(Labelled),
                   forall(( member(Atom, Positives), Fact = pos(Atom) ; member(Atom, Negatives), Fact = neg(Atom) ),
                          write_clause(Fact))),
    with_output_to(string(Changes), write_changes(Module, Targets)),
    maplist(maplist(named), [Targets, Relations], [Heads, Body]),
    findall([Key, Value], setting(Options, Key, Value), Settings),
    parent_call(learn(Changes, Labelled, Heads, Body, Settings), Text),
    findall(Clause, ( source_term(source("learned", Text), Module, Clause, _), Clause \= (:- dynamic(_)) ), Program).

named(Name/Arity, [Text, Arity]) :-
    atom_string(Name, Text).

setting(Options, Key, Value) :-
    member(Name, [max_body, max_variables, max_clauses, recursion, invention, optimal, timeout]),
    Option =.. [Name, Given],
    option(Option, Options, unset),
    Given \== unset,
    atom_string(Name, Key),
    (   memberchk(Name, [recursion, invention, optimal])
    ->  must_be(boolean, Given),
        ( Given == true -> Value = 1 ; Value = 0 )
    ;   ( Name == timeout -> must_be(number, Given) ; must_be(between(1, 100), Given) ),
        Value = Given
    ).

write_changes(Module, Targets) :-
    module_property(hypolog, file(Library)),
    file_directory_name(Library, Folder),
    write_clause((:- assertz(user:file_search_path(library, Folder)))),
    forall(consulted_file(File), write_clause((:- ensure_loaded(File)))),
    forall(( changed_predicate(Module, Head),
             functor(Head, Name, Arity),
             \+ memberchk(Name/Arity, [pos/1, neg/1, hypothesis/2|Targets])
           ),
           ( write_clause((:- dynamic(Name/Arity), retractall(Head))),
             forall(clause(Module:Head, Body), write_clause((Head :- Body)))
           )).

consulted_file(File) :-
    source_file_property(File, load_context(user, _, _)),
    \+ is_task_file(File),
    \+ ( source_file_property(File, module(Module)), \+ module_property(Module, class(user)) ),
    \+ ( source_file_property(File, module(Module)), sub_atom(Module, 0, _, _, hypolog) ).

write_clause(Clause) :-
    ( Clause = (Head :- true) -> Term = Head ; Term = Clause ),
    write_term(Term, [quoted(true), ignore_ops(true), dotlists(false), fullstop(true), nl(true)]).
