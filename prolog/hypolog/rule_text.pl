:- module(hypolog_rule_text,
          [ rule_texts/3                % +Clause, :Types, -Texts
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(channel).
:- use_module(clause_forms, [conjuncts/2]).

/** <module> A learned rule as text, with variables named after their types
*/

:- meta_predicate rule_texts(+, 2, -).

%!  rule_texts(+Clause, :Types, -Texts) is det.
%
%   Texts are those of the head and of each literal. call(Types, Name/Arity, List)
%   gives the types of a relation, and fails if they are not known.

rule_texts(Clause, Types, Texts) :-
    copy_term(Clause, (Head :- Body)),
    term_singletons(Head-Body, Singletons),
    maplist(=('$VAR'('_')), Singletons),
    term_variables(Head-Body, Variables),
    maplist(variable_word((Head, Body), Types), Variables, Words),
    name_variables(Variables, Words, Words, [], 0),
    conjuncts(Body, Goals),
    maplist(goal_text, [Head|Goals], Texts).

variable_word(Clause, Types, Variable, Word) :-
    (   atom_in(Clause, Name, Arguments),
        nth1(Position, Arguments, Argument),
        Argument == Variable,
        length(Arguments, Arity),
        call(Types, Name/Arity, List),
        nth1(Position, List, Type),
        type_word(Type, Word),
        Word \== ''
    ->  true
    ;   Word = ''
    ).

atom_in(Conjunction, Name, Arguments) :-
    conjuncts(Conjunction, Goals),
    member(Goal, Goals),
    (   Goal = (\+ Inner)
    ->  atom_in(Inner, Name, Arguments)
    ;   Goal =.. [call, Name|Arguments]
    ->  true
    ;   Goal =.. [Name|Arguments]
    ).

%   The type line_item gives LineItem.
type_word(Type, Word) :-
    ( Type = inferred(_, Name) -> true ; Type \== any, Name = Type ),
    format(codes(Codes), '~w', [Name]),
    maplist(letter_or_space, Codes, Spaced),
    split_string(Spaced, " ", "", Pieces),
    maplist(capitalised, Pieces, Capitalised),
    atomic_list_concat(Capitalised, Word).

letter_or_space(Code, Kept) :-
    ( ( between(0'a, 0'z, Code) ; between(0'A, 0'Z, Code) ) -> Kept = Code ; Kept = 32 ).

capitalised("", "") :-
    !.
capitalised(Piece, Word) :-
    sub_string(Piece, 0, 1, After, First),
    sub_string(Piece, 1, After, 0, Rest),
    string_upper(First, Upper),
    string_lower(Rest, Lower),
    string_concat(Upper, Lower, Word).

%   Variables that share a word are numbered, and those with none are lettered.
name_variables([], [], _, _, _).
name_variables(['$VAR'(Name)|Variables], [Word|Words], All, Earlier, Letter0) :-
    (   Word == ''
    ->  free_letter(All, Letter0, Letter, Name)
    ;   Letter = Letter0,
        findall(x, member(Word, Earlier), Before),
        length([x|Before], Number),
        ( Before == [], \+ memberchk(Word, Words) -> Name = Word ; atom_concat(Word, Number, Name) )
    ),
    name_variables(Variables, Words, All, [Word|Earlier], Letter).

free_letter(Words, From, Next, Name) :-
    between(From, inf, Index),
    Code is 0'A + Index mod 26,
    Turn is Index // 26,
    format(atom(Name), '~c~*c', [Code, Turn, 0'_]),
    \+ memberchk(Name, Words),
    !,
    Next is Index + 1.

goal_text(Goal, Text) :-
    (   Goal = (\+ Inner)
    ->  conjuncts(Inner, Goals),
        maplist(goal_text, Goals, Texts),
        atomic_list_concat(Texts, ', ', Joined),
        ( Goals = [_] -> format(string(Text), '\\+ ~w', [Joined]) ; format(string(Text), '\\+ (~w)', [Joined]) )
    ;   Goal =.. [Operator, Left, Right],
        memberchk(Operator, [=, \=, <, =<, >=])
    ->  maplist(operand_text, [Left, Right], [First, Second]),
        format(string(Text), '~w ~w ~w', [First, Operator, Second])
    ;   term_text(Goal, Text)
    ).

operand_text(Term, Text) :-
    Options = [quoted(true), numbervars(true), spacing(next_argument), priority(699)],
    ( atom(Term), current_op(_, _, Term) -> Format = '(~W)' ; Format = '~W' ),
    format(string(Text), Format, [Term, Options]).
