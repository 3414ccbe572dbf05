import { useRef, useState } from "preact/hooks";
import { Button, IconButton } from "../../kit/Button";
import { ConfirmButton } from "../../kit/ConfirmButton";
import { Sheet } from "../../kit/Sheet";
import { text as shared } from "../../kit/text";
import { isolated } from "../../kit/wording";
import type { InvitationReply, MemberInfo } from "../../protocol/messages.generated";
import { copyLink } from "../lobby/Invite";
import { navigate } from "../routing/navigation";
import type { ClubProps } from "./api";
import { Settings } from "./Settings";
import { text } from "./text";

const words = text.members;

export function Members(props: ClubProps) {
  const { club, api, isOrganiser, change } = props;
  const leave = () => change(() => api.remove(club.you).then(() => navigate("/", "replace")));
  return (
    <>
      <ul class="club-list" aria-label={text.tabs.members}>
        {club.members.map((member) => (
          <Member key={member.id} {...props} member={member} />
        ))}
      </ul>
      {club.unattended && !isOrganiser && (
        <div class="panel stack">
          <p>{words.unattended}</p>
          <Button onClick={() => change(() => api.setRole(club.you, true))}>
            {words.takeOver}
          </Button>
        </div>
      )}
      <ConfirmButton
        icon="leave"
        label={words.leave}
        title={words.leaveTitle}
        confirm={words.leaveConfirm}
        onConfirm={leave}
      >
        {club.members.length > 1 ? words.leaveWarning : words.lastWarning}
      </ConfirmButton>
      {isOrganiser && <Settings {...props} />}
    </>
  );
}

function Member({ member, club, api, isOrganiser, change }: ClubProps & { member: MemberInfo }) {
  const [isOpen, setOpen] = useState(false);
  const { id, name, organiser } = member;
  const closeAnd = (work: () => Promise<unknown>) => () => {
    setOpen(false);
    return change(work);
  };
  return (
    <li class="panel row">
      <span class="grow">
        <b dir="auto">{name}</b>
      </span>
      {id === club.you && <span class="tag">{words.you}</span>}
      {organiser && <span class="tag">{words.organiser}</span>}
      {isOrganiser && (
        <IconButton
          icon="more"
          label={words.manage(isolated(name))}
          onClick={() => setOpen(true)}
        />
      )}
      {isOpen && (
        <Sheet title={isolated(name)} onClose={() => setOpen(false)}>
          <p class="soft">{words.help}</p>
          <Button icon="crown" onClick={closeAnd(() => api.setRole(id, !organiser))}>
            {organiser ? words.demote : words.promote}
          </Button>
          {id !== club.you && (
            <ConfirmButton
              icon="leave"
              label={words.remove}
              title={words.removeTitle(isolated(name))}
              confirm={words.removeConfirm}
              onConfirm={closeAnd(() => api.remove(id))}
            >
              {words.removeWarning}
            </ConfirmButton>
          )}
        </Sheet>
      )}
    </li>
  );
}

export function Invite({ api, change }: ClubProps) {
  const [link, setLink] = useState<InvitationReply>();
  const address = useRef<HTMLParagraphElement>(null);
  const copy = (
    <Button look="main" icon="copy" onClick={() => copyLink(address.current)}>
      {shared.lobby.copy}
    </Button>
  );
  return (
    <>
      <Button icon="share" onClick={() => change(() => api.invitation().then(setLink))}>
        {text.invite.open}
      </Button>
      {link && (
        <Sheet title={text.invite.title} actions={copy} onClose={() => setLink(undefined)}>
          <p>{text.invite.help}</p>
          <div class="seat-code">
            <img src={link.qr} alt={text.invite.qr} />
          </div>
          <p ref={address} class="seat-link soft">
            {link.url}
          </p>
        </Sheet>
      )}
    </>
  );
}
