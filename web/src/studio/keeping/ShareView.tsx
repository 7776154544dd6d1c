import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { fromBase64 } from "../../core/base64";
import { download } from "../../ui/download";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { useDoing, useLoaded } from "../../ui/loading";
import { notify } from "../../ui/notices";
import { PicturesPanel } from "../cards/PicturesPanel";
import { Failure } from "../Failure";
import { report } from "../report";
import { files, filesToCompile, general } from "../work";
import { folderId } from "./disk";
import { errand } from "./errand";
import { linkTo } from "./link";
import { packName } from "./saving";
import { downloadZip, fileName, wholePack } from "./zip";
import "./share.css";

/** Chat programs cut a longer message, or stop taking it for a link. */
const CHAT_LIMIT = 4000;

export default function ShareView(): JSX.Element {
  return (
    <div class="page stack">
      <div class="takeaways">
        <FilesPanel />
        <LinkPanel />
      </div>
      <PicturesPanel />
    </div>
  );
}

function FilesPanel(): JSX.Element {
  const { isBusy, error, run } = useDoing();
  const name = fileName(packName.value);
  const pictures = [...files.value.values()].filter((content) => typeof content !== "string").length;
  const bundle = async (): Promise<void> =>
    download(`${name}.sgsb`, fromBase64(await errand(filesToCompile.peek(), "bundle", { name: `${name}.sgsb` })));
  return (
    <section class="panel stack">
      <h2>{t("带走扩展包", "Take the pack away")}</h2>
      <div class="takeaway">
        <span class="leaf" aria-hidden="true">
          zip
        </span>
        <div>
          <h3>{t("完整的压缩包", "The whole pack")}</h3>
          <p class="faint">
            {t(
              `代码、测试${pictures > 0 ? `和 ${pictures} 张图片` : ""}都在里面。用来备份、换设备，或发给朋友接着改。`,
              "Its code, scenarios and pictures: as a backup, for another device, or for a friend to go on with.",
            )}
          </p>
        </div>
        <button
          type="button"
          class="primary"
          onClick={() => wholePack().then((pack) => downloadZip(packName.peek(), pack), report)}
        >
          <Icon name="download" />
          {t("下载压缩包", "Download the zip")}
        </button>
      </div>
      <div class="takeaway">
        <span class="leaf" aria-hidden="true">
          sgsb
        </span>
        <div>
          <h3>{t("打包文件", "A bundle")}</h3>
          <p class="faint">
            {t(
              "编译好的单个文件，连同所用的自带扩展包，拿来就能开局。不含图片。",
              "One compiled file, with the shipped packs that it plays with. It holds no pictures.",
            )}
          </p>
        </div>
        <button type="button" disabled={isBusy} onClick={() => run(bundle)}>
          <Icon name="download" />
          {t("下载打包文件", "Download the bundle")}
        </button>
      </div>
      <Failure error={error} lead={t("没能打包：", "It could not be bundled: ")} />
    </section>
  );
}

function LinkPanel(): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const site = folderId ? `${location.origin}/` : location.origin + location.pathname;
  const make = async () => linkTo(site, packName.peek(), await wholePack(), general.peek());
  const { value: link, error } = useLoaded(make, [files.value, packName.value]);
  const copy = async (address: string): Promise<void> => {
    try {
      await navigator.clipboard.writeText(address);
      notify(t("链接已复制。", "The link is copied."));
    } catch {
      field.current?.select();
      notify(t("浏览器不让自动复制。链接已经选中，请手动复制。", "The link is selected. Copy it by hand."));
    }
  };
  return (
    <section class="panel stack">
      <h2>{t("分享链接", "A link")}</h2>
      <p class="faint">
        {t(
          "扩展包就装在链接里，不经过任何服务器。对方打开后得到一份自己的副本；你之后的修改不会跟过去。",
          "The link itself holds the pack, and no server sees it. Whoever opens it gets a copy of the pack as it is now.",
        )}
      </p>
      <Failure error={error} />
      {link && (
        <>
          <div class="row">
            <input
              ref={field}
              class="grow address"
              readOnly
              value={link.address}
              aria-label={t("分享链接", "The link")}
              onFocus={(event) => event.currentTarget.select()}
            />
            <button type="button" class="primary" onClick={() => copy(link.address)}>
              {t("复制链接", "Copy")}
            </button>
          </div>
          {link.leftOut.length > 0 && (
            <p class="callout warn">
              {t(
                `有 ${link.leftOut.length} 个图片或快照文件太大，没有放进链接。要带上它们，请发压缩包。`,
                `Pictures or snapshots that are too large for the link: ${link.leftOut.length}. The zip has them.`,
              )}
            </p>
          )}
          {link.address.length > CHAT_LIMIT && (
            <p class="faint">
              {t(
                `链接有 ${link.address.length} 个字符，聊天软件可能会把它截断，那就改发压缩包。`,
                `It is ${link.address.length} characters long. If a chat program cuts it short, send the zip.`,
              )}
            </p>
          )}
          {["127.0.0.1", "localhost"].includes(location.hostname) && (
            <p class="faint">
              {t(
                "这个工坊开在你自己的电脑上，别人点不开链接；请他们在自己的工坊里用“打开链接”粘贴。",
                "This studio runs on your own computer, so others have to paste the link into theirs, at “Open a link”.",
              )}
            </p>
          )}
        </>
      )}
    </section>
  );
}
