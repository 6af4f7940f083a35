:- module(hypolog_term_relations,
          [ term_relations/4,           % +Declared, +Atoms, -Typed, -Relations
            define_term_relations/2,    % +Module, +Relations
            term_relation/2,            % +Name, -Meaning
            term_relation_name/2,       % +Meaning, -Name
            term_depth/2,               % +Body, -Depth
            redundant_terms/2,          % +Arity, +Body
            folded_clause/3             % +Name/Arity, +Body, -Clause
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(clause_forms, [conjunction/2]).
:- use_module(language).
:- use_module(term_types).

/** <module> Refinement of terms, by flattening

A function-free operator refines terms if each constructor is a relation between
a term and its parts. The clause

    app([H|T], L, [H|R]) :- app(T, L, R).

is searched for as

    app(A, L, C) :- cons(A, H, T), cons(C, H, R), app(T, L, R).

and folded afterwards. The _meaning_ of such a relation is term(Functor), where
a constant is a functor without parts, or `same` for the equality of two
variables. Where outputs are declared, a constructor has a second relation,
built(Functor), which takes the parts as inputs and not the whole.
*/

%!  term_relations(+Declared, +Atoms, -Typed, -Relations) is det.
%
%   Relations, for new_language/4, stand for the constructors in the ground
%   Atoms, the constants that end them, and equality. There are none if Atoms
%   hold no compound term or []. Declared are the targets and the relations of the
%   body, and Typed must take their place: see term_types/4.

term_relations(Declared, Atoms, Typed, Relations) :-
    (   member(Atom, Atoms),
        compound(Atom),
        arg(_, Atom, Value),
        ( compound(Value) ; Value == [] )
    ->  term_types(Declared, Atoms, Typed, Symbols),
        ( has_outputs(Declared) -> Style = directed ; Style = free ),
        findall(Relation, symbol_relation(Style, Symbols, Relation), Relations)
    ;   Typed = Declared,
        Relations = []
    ).

has_outputs(Declared) :-
    member(relation(_, _, Modes), Declared),
    Modes \== any,
    memberchk(out, Modes).

symbol_relation(Style, Symbols, relation(Name, [Type|Parts], Modes, computed)) :-
    member(symbol(Functor, Type, Parts), Symbols),
    (   Parts == []
    ->  ends_terms(Symbols, Functor),
        Meaning-Modes = term(Functor)-any
    ;   Style == free
    ->  Meaning-Modes = term(Functor)-any
    ;   member(Meaning-Whole-Part, [term(Functor)-in-out, built(Functor)-out-in]),
        findall(Part, member(_, Parts), PartModes),
        Modes = [Whole|PartModes]
    ),
    term_relation_name(Meaning, Name).
symbol_relation(Style, _, relation(Name, [any, any], Modes, computed)) :-
    ( Style == free -> Modes = [in, in] ; Modes = [in, out] ),
    term_relation_name(same, Name).

%!  term_relation_name(+Meaning, -Name) is det.
%!  term_relation(+Name, -Meaning) is semidet.
%
%   The name alone tells the meaning, so a body needs no table to be folded.

term_relation_name(same, 'same term').
term_relation_name(term(Functor), Name) :-
    format(atom(Name), 'term ~k', [Functor]).
term_relation_name(built(Functor), Name) :-
    format(atom(Name), 'built ~k', [Functor]).

:- table term_relation/2.

term_relation('same term', same).
term_relation(Name, Meaning) :-
    member(Prefix-Meaning, ['term '-term(Functor), 'built '-built(Functor)]),
    atom_concat(Prefix, Text, Name),
    catch(term_to_atom(Functor, Text), error(syntax_error(_), _), fail),
    atomic(Functor).

%!  define_term_relations(+Module, +Relations) is det.
%
%   Make Relations callable in Module. A call that would leave a variable unbound
%   is an instantiation error, which background_answer/4 takes for a wrong mode.

define_term_relations(Module, Relations) :-
    forall(( member(relation(Name, Types, _, _), Relations), term_relation(Name, Meaning) ),
           ( length(Types, Arity),
             length([Whole|Parts], Arity),
             Head =.. [Name, Whole|Parts],
             whole(Meaning, Parts, Term),
             retractall(Module:Head),
             assertz(Module:(Head :- hypolog_term_relations:ground_match(Whole, Term)))
           )).

:- public ground_match/2.

ground_match(Whole, Term) :-
    (   ( nonvar(Whole) ; ground(Term) )
    ->  Whole = Term
    ;   throw(error(instantiation_error, _))
    ).

whole(same, [Term], Term).
whole(built(Functor), Parts, Term) :-
    whole(term(Functor), Parts, Term).
whole(term(Functor), Parts, Term) :-
    (   Parts == []
    ->  Term = Functor
    ;   compound_name_arguments(Term, Functor, Parts)
    ).

%!  folded_clause(+Indicator, +Body, -Clause) is semidet.
%
%   Clause is the ordinary clause for the flat Body, a list of lit(Key,
%   Variables). It is a bare head if no literal is left. Fails if no finite terms
%   satisfy Body.

folded_clause(Name/Arity, Body, Clause) :-
    fold(Body, Arity, Terms, Goals),
    length(Arguments, Arity),
    append(Arguments, _, Terms),
    Head =.. [Name|Arguments],
    (   Goals = [_|_]
    ->  conjunction(Goals, Conjunction),
        Clause = (Head :- Conjunction)
    ;   Clause = Head
    ).

%   Terms has the term of each variable.
fold(Body, Arity, Terms, Goals) :-
    foldl(variable_count, Body, Arity, Count),
    length(Terms, Count),
    fold_literals(Body, Terms, Goals).

variable_count(lit(_, Variables), Count0, Count) :-
    variable_mask(Variables, Mask),
    Count is max(Count0, msb(2 * Mask + 1)).

fold_literals([], _, []).
fold_literals([lit(Key, Variables)|Body], Terms, Goals) :-
    key_name(Key, Name),
    maplist(term_at(Terms), Variables, Arguments),
    (   term_relation(Name, Meaning)
    ->  Arguments = [Whole|Parts],
        whole(Meaning, Parts, Term),
        unify_with_occurs_check(Whole, Term),
        Goals = More
    ;   Goal =.. [Name|Arguments],
        Goals = [Goal|More]
    ),
    fold_literals(Body, Terms, More).

term_at(Terms, Variable, Term) :-
    nth0(Variable, Terms, Term).

%!  term_depth(+Body, -Depth) is semidet.
%
%   Depth is the deepest nesting of constructors once Body is folded: 0 for X
%   and [], 1 for [H|T], 2 for s(s(N)). It never falls as Body grows. Fails if no
%   finite terms satisfy Body.

term_depth(Body, Depth) :-
    fold(Body, 0, Terms, _),
    foldl(deeper, Terms, 0, Depth).

deeper(Term, Depth0, Depth) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, _, Parts),
        foldl(deeper, Parts, 0, Inner),
        Depth is max(Depth0, Inner + 1)
    ;   Depth = Depth0
    ).

%!  redundant_terms(+Arity, +Body) is semidet.
%
%   Body gives one variable a constructor twice, or equates a variable other than
%   the Arity variables of the head. Then it, and each body that extends it, folds
%   into nothing or into a clause that a shorter body gives too.

redundant_terms(Arity, Body) :-
    append(_, [lit(Key, [Whole|Parts])|Later], Body),
    key_meaning(Key, Meaning),
    (   Meaning == same
    ->  Parts = [Other],
        ( Whole == Other ; max(Whole, Other) >= Arity )
    ;   member(lit(OtherKey, [Whole|_]), Later),
        key_meaning(OtherKey, OtherMeaning),
        OtherMeaning \== same
    ),
    !.

key_meaning(Key, Meaning) :-
    key_name(Key, Name),
    term_relation(Name, Meaning).
