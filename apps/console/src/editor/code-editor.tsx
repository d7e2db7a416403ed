import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, StateEffect, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap } from "@codemirror/view";
import {
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from "react";
import { showError } from "../gateway/index.ts";
import { appearance, languageOf } from "./appearance.ts";
import classes from "./editor.module.css";

export interface LineNote {
  line: number;
  severity: "error" | "warning";
  message: string;
}

export interface CodeEditorHandle {
  goToLine: (line: number) => void;
}

interface CodeEditorProps {
  /** Labels the editor, and chooses its language. */
  fileName: string;
  value: string;
  isReadOnly: boolean;
  notes?: LineNote[];
  onChange: (value: string) => void;
  /** On Ctrl+S or Cmd+S. */
  onSave: () => void;
  ref?: Ref<CodeEditorHandle>;
}

const fromOutside = Annotation.define<boolean>();

/** Tab is left to the browser, so that the keyboard is never trapped here. */
export function CodeEditor({ fileName, value, isReadOnly, notes, onChange, onSave, ref }: CodeEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const currentValue = useEffectEvent(() => value);
  const changed = useEffectEvent(onChange);
  const save = useEffectEvent(() => {
    onSave();
    return true;
  });

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: host.current ?? undefined,
      doc: currentValue(),
      extensions: [
        appearance(fileName),
        history(),
        highlightActiveLine(),
        keymap.of([{ key: "Mod-s", run: () => save() }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        EditorState.readOnly.of(isReadOnly),
        EditorView.editable.of(!isReadOnly),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((one) => one.annotation(fromOutside))) changed(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    languageOf(fileName).then((mode) => view.dispatch({ effects: StateEffect.appendConfig.of(mode) }), showError);
    return () => view.destroy();
  }, [fileName, isReadOnly]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === value) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: value },
      selection: { anchor: Math.min(view.state.selection.main.head, value.length) },
      annotations: fromOutside.of(true),
    });
  }, [value]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !notes) return;
    const marks = notes.map((note) => markOf(note, view.state.doc));
    view.dispatch(setDiagnostics(view.state, marks));
  }, [notes]);

  useImperativeHandle(ref, () => ({
    goToLine(line) {
      const view = editor.current;
      view?.dispatch({ selection: { anchor: lineAt(view.state.doc, line).to }, scrollIntoView: true });
      view?.focus();
    },
  }));

  return <div ref={host} className={classes.editor} />;
}

function lineAt(doc: Text, line: number): ReturnType<Text["line"]> {
  return doc.line(Math.min(Math.max(line, 1), doc.lines));
}

function markOf({ line, severity, message }: LineNote, doc: Text): Diagnostic {
  const { to, text } = lineAt(doc, line);
  return { from: to - text.trimStart().length, to, severity, message };
}
