:- module(hypolog_saved_program,
          [ program_entry/4,            % +Source, +Module, -Entry, -Place
            hold_program/3,             % +Source, +Module, +Targets
            program_clause/5,           % ?Number, ?Line, ?Clause, ?Names, ?Reference
            proving_rule/2,             % +Goal, -Number
            make_own/2,                 % +Module, +Name/Arity
            allow_absent_relations/2,   % +Module, +Lender
            absent_relation/1           % ?Name/Arity
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(loader).

/** <module> A saved program beside a background

One program is held at a time, and its clauses are numbered from 1. They are
added to those that the background has, and a relation that neither defines is
empty.
*/

:- dynamic
    program_clause/5,
    proving_rule/2,
    absent_relation/1,
    lenient/1.                          % Module

%!  program_entry(+Source, +Module, -Entry, -Place) is nondet.
%
%   Entry is directive(Goal), or clause(Head, Body, Names), as Source has it.
%   Nothing is run. call(Place, Where) tells where it stands.

program_entry(Source, Module, Entry, hypolog_loader:source_place(Source, Line, Column)) :-
    reading(Source, In, named_term(In, Module, Term, Names, Position)),
    stream_position_data(line_count, Position, Line),
    stream_position_data(line_position, Position, Offset),
    Column is Offset + 1,
    (   entry(Term, Names, Entry0)
    ->  Entry = Entry0
    ;   refuse(hypolog_loader:source_place(Source, Line, Column), "this is not a clause")
    ).

named_term(In, Module, Term, Names, Position) :-
    repeat,
    read_term(In, Term, [module(Module), variable_names(Names), term_position(Position)]),
    ( Term == end_of_file -> !, fail ; true ).

entry(Term, Names, Entry) :-
    callable(Term),
    (   Term = (:- Goal)
    ->  Entry = directive(Goal)
    ;   Term = (_ --> _)
    ->  catch(dcg_translate_rule(Term, Clause), error(_, _), fail),
        entry(Clause, Names, Entry)
    ;   ( Term = (Head :- Body) -> true ; Head-Body = Term-true ),
        callable(Head),
        Head \= _:_,
        Entry = clause(Head, Body, Names)
    ).

refuse(Locate, Cause) :-
    call(Locate, Place),
    throw(input_error(Place, Cause, "")).

%!  hold_program(+Source, +Module, +Targets) is det.
%
%   The program of Source takes the place of the one held before. Targets are
%   the Name/Arity that proving_rule/2 will be asked about.

hold_program(Source, Module, Targets) :-
    forall(retract(program_clause(_, _, _, _, Reference)), erase(Reference)),
    retractall(proving_rule(_, _)),
    abolish_all_tables,
    forall(member(Target, Targets), make_own(Module, Target)),
    flag(hypolog_clause_number, _, 1),
    forall(program_entry(Source, Module, Entry, Locate),
           catch(hold_entry(Entry, Module, Locate), error(Formal, _), blame(Locate, Formal))),
    forall(member(Target, Targets), number_rules(Module, Target)).

blame(Locate, Formal) :-
    ( Formal = hypolog_halt(_) -> Cause = "a program may not halt" ; message_text(error(Formal, _), Cause) ),
    refuse(Locate, Cause).

hold_entry(directive(Goal), Module, _) :-
    ( subsumes_term(encoding(_), Goal) -> true ; ignore(Module:Goal) ).
hold_entry(clause(Head, Body, Names), Module, _:source_place(_, Line, _)) :-
    functor(Head, Name, Arity),
    make_own(Module, Name/Arity),
    assertz(Module:(Head :- Body), Reference),
    flag(hypolog_clause_number, Number, Number + 1),
    assertz(program_clause(Number, Line, (Head :- Body), Names, Reference)).

%!  program_clause(?Number, ?Line, ?Clause, ?Names, ?Reference) is nondet.
%
%   Clause, which has a body, is in the held program. Names are `Name = Variable`.

%!  proving_rule(+Goal, -Number) is nondet.
%
%   As Goal, a call of a target. Number is that of the clause that proves it, or
%   0 for a clause of the background.

%   Copies of the clauses run as fast as the clauses do, and their cuts mean the same.
number_rules(Module, Name/Arity) :-
    functor(Head, Name, Arity),
    forall(clause(Module:Head, Body, Reference),
           ( ( program_clause(Number, _, _, _, Reference) -> true ; Number = 0 ),
             assertz((proving_rule(Head, Number) :- Module:Body))
           )).

%!  make_own(+Module, +Relation) is det.
%
%   Relation takes clauses in Module, and hides any built-in of its name.

make_own(Module, Name/Arity) :-
    (   catch(dynamic(Module:Name/Arity), error(permission_error(_, _, _), _), fail)
    ->  true
    ;   functor(Head, Name, Arity),
        redefine_system_predicate(Module:Head),
        dynamic(Module:Name/Arity)
    ).

%!  allow_absent_relations(+Module, +Lender) is det.
%!  absent_relation(?Relation) is nondet.
%
%   A relation that Module calls and does not define gets the rules that the
%   module Lender has for it, but none of its facts, which are about other
%   things. If there are none, it is absent, and so false.

allow_absent_relations(Module, Lender) :-
    assertz(lenient(Module)),
    forall(( own_rule(Lender, Head, _), \+ has_clauses(Module, Head) ), borrow(Lender, Module, Head)).

own_rule(Module, Head, Body) :-
    current_predicate(Name, Module:Head),
    \+ sub_atom(Name, 0, _, _, $),
    has_clauses(Module, Head),
    \+ predicate_property(Module:Head, number_of_rules(0)),
    clause(Module:Head, Body),
    Body \== true.

has_clauses(Module, Head) :-
    functor(Head, Name, Arity),
    current_predicate(Module:Name/Arity),
    predicate_property(Module:Head, implementation_module(Module)),
    \+ predicate_property(Module:Head, number_of_clauses(0)).

borrow(Lender, Module, Instance) :-
    functor(Instance, Name, Arity),
    functor(Head, Name, Arity),
    (   certain_form(Name, _)
    ->  true
    ;   make_own(Module, Name/Arity),
        ( predicate_property(Lender:Head, tabled) -> table(Module:Name/Arity) ; true ),
        forall(( clause(Lender:Head, Body), \+ ( Body == true, is_plain_fact(Head) ) ), assertz(Module:(Head :- Body)))
    ).

%   The base case of a recursion over lists or with variables belongs to the rules.
is_plain_fact(Head) :-
    ground(Head),
    \+ ( compound(Head), arg(_, Head, []) ).

certain_form(Possibly, Name) :-
    atom_concat('possibly ', Name, Possibly).

:- multifile user:exception/3.

user:exception(undefined_predicate, Module:Name/Arity, retry) :-
    lenient(Module),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, autoload(_)),
    dynamic(Module:Name/Arity),
    (   certain_form(Name, Certain)     % here the relation is closed
    ->  Head =.. [_|Arguments],
        Goal =.. [Certain|Arguments],
        assertz(Module:(Head :- Goal))
    ;   assertz(absent_relation(Name/Arity))
    ).
