import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Form, FormGeneral } from "../../../generated/replies";
import { t } from "../../ui/language";
import { Waiting } from "../../ui/Waiting";
import { Failure } from "../Failure";
import { href } from "../route";
import { files, general } from "../work";
import { CardBeside, isNarrow } from "./Card";
import { Errors } from "./Errors";
import { flush, identityOf, shown } from "./edits";
import { Introduction } from "./Introduction";
import { NextSteps } from "./NextSteps";
import { Particulars } from "./Particulars";
import { Roster } from "./Roster";
import { useForm, useReviews } from "./reading";
import { Skills } from "./Skills";
import { Welcome } from "./Welcome";
import "./form.css";

export default function GeneralView(): JSX.Element {
  const { form, error, retry } = useForm();
  const current = form?.generals.find(({ key }) => key === general.value) ?? form?.generals[0];
  useEffect(keepAGeneralChosen, [form, general.value]);
  useEffect(() => flush, []);
  return (
    <div class="page stack general-view">
      <Failure error={error} retry={retry} />
      {!form && error === undefined && <Waiting>{t("正在铺纸研墨……", "Getting ready…")}</Waiting>}
      {form && !current && <Welcome loose={form.loose} />}
      {form && current && (
        <>
          <Introduction />
          <Roster form={form} current={current} />
          <Sheet key={identityOf("general", current.key)} form={form} general={current} />
        </>
      )}
    </div>
  );
}

/** One that another view has just added may not have been read yet. */
function keepAGeneralChosen(): void {
  const last = shown.peek();
  if (last?.files !== files.peek() || last.form.generals.some(({ key }) => key === general.peek())) return;
  general.value = last.form.generals[0]?.key;
}

function Sheet({ form, general }: { form: Form; general: FormGeneral }): JSX.Element {
  const { lastGood: reviews, error, retry } = useReviews(general.key);
  if (general.is_broken) {
    return (
      <section class="panel stack">
        <h2>{general.key}</h2>
        <p>
          {t(
            "这名武将的代码里有语法错误，改好之后才能在这里编辑。内容都还在。",
            "This general's code has a syntax error, and can be edited here once that is mended. Nothing is lost.",
          )}
        </p>
        <Errors errors={reviews?.errors ?? []} />
        <div class="row">
          <a class="button primary" href={href("code", { file: general.place.file, line: `${general.place.line}` })}>
            {t("去代码里改", "Open the code")}
          </a>
        </div>
      </section>
    );
  }
  return (
    <div class="form-sheet">
      <div class="stack">
        <Failure error={error} retry={retry} />
        {reviews && reviews.errors.length > 0 && (
          <div class="callout bad stack" role="alert">
            <p>
              {t(
                "扩展包里别处的代码有错误。这里照常可以编辑，但改好之前不能试招和对战。",
                "There are errors elsewhere in the pack. You can go on here, but nothing plays until they are mended.",
              )}
            </p>
            <Errors errors={reviews.errors} />
          </div>
        )}
        <Particulars form={form} general={general} />
        <Skills general={general} loose={form.loose} reviews={reviews} />
        <NextSteps />
      </div>
      {!isNarrow.value && <CardBeside general={general.key} />}
    </div>
  );
}
