import { passesOver, quotes, ranks } from '../reading.js';

quotes(
  'retention',
  'privacy',
  `We delete uploaded files 30 days after each job ends.
  We will retain your information for as long as your account is active or as needed to provide you services.
  Server logs are kept for ninety (90) days.
  Recordings are automatically erased within 24 hours.
  After six months, chat transcripts are anonymised.
  Our retention period is two years.
  We hold on to your details until you ask us to remove them.
  We'll keep what you send us only while the conversation lasts.
  Prompts are never stored.
  We don't log your queries.
  Your documents are discarded as soon as the summary has been returned.
  Please note that residual copies may remain in our backup systems.
  Even after you remove information from your profile, copies may remain viewable elsewhere.
  If you close your account, we may continue to keep some of your data in our archives.
  We may retain certain information as required by law or for legitimate business purposes.
  Personal information will not be kept for longer than is necessary.
  The Company stores usage data for a reasonable period of time.
  Acme keeps your order history indefinitely.
  We anonymize IP addresses in our logs after 9 months.
  Location data is stored for no more than 48 hours and then purged.
  We save your search history until you clear it.
  When your information is no longer needed, we will securely destroy it.
  Following termination or deactivation of your account, we may retain your profile for a commercially reasonable time.
  The Application Provider will retain User Provided data for as long as you use the Application and for a reasonable time thereafter.
  Comments and their metadata are retained indefinitely.
  It may take up to 90 days to delete your information from our backups.
  Information you post may be cached and persist after your account has been deleted.
  We maintain a record of your purchases for seven years for tax reasons.
  Your email address is used once to send the message and is not saved.
  We are unable to completely delete all of your information from our databases.
  Your data will be removed from our active databases upon cancellation.
  We will store your personal information for the length of time needed to fulfil these purposes.
  We only keep personal data as long as we need it.
  Deleted messages stay on our servers for 14 days.
  Telemetry is dropped after one week.
  We reserve the right to retain your information in our files to resolve disputes and enforce our agreements.
  We reserve the right to keep deleted messages for up to a year.
  Your account information will be retained even if you cancel your subscription.
  Generally, we keep this information on file for about two weeks.
  The information is automatically scheduled for deletion once it is no longer needed.
  Electronically submitted information is maintained and destroyed according to the Federal Records Act.
  We do not retain any of the information you enter into the calculator.
  We may keep your correspondence with us.
  If you send us an email, we may retain those communications in order to respond.
  Web logs are periodically purged.
  This data is stored only temporarily.
  Once you delete a photo it is gone from our servers for good.
  We will delete your account if it has been inactive for two years.
  When you delete your account, all of your content is permanently removed.
  We will remove your personal information from our records upon request.
  Your records will be held for a minimum of 7 years.
  We store the information for the time necessary to complete the transaction.
  You can ask us to delete your data, and we will do so within 30 days.
  Our policy is to hold personal data no longer than required.
  Chats are saved to your account until you delete them.
  Images are held on our servers for one hour.
  The audio is not recorded or stored.
  We may need to maintain some information about you after you close your account.
  Information collected will be kept for 1-2 years.
  Data is kept for twenty-four (24) months.
  The app stores your messages on your device and we keep no copy.
  We will keep your personal information on file for as long as you remain a member.
  Information submitted through this form is kept for the current school year.
  Your data may be archived for legal and auditing purposes.
  Cancelling your account does not automatically remove your information from our records.
  We retain the information that we collect from you even after you stop using the Site.
  The temporary files are deleted every night.
  We store log files for a limited time.
  Raw data logs are scheduled for regular destruction.
  Some information may remain in our records after deletion of your account.
  We keep track of your purchases and store this history for 18 months.
  Search queries are disassociated from your IP address after 90 days.
  We do not keep a record of your friend's email address.
  We will hold your personal information on our systems for as long as is necessary for the relevant activity.
  Your information will be erased or anonymized once the purpose has been fulfilled.
  Unsent drafts are kept for a week.
  We do not maintain any personally identifiable information about visitors.
  Acme has no obligation to store your messages and may delete them at any time.
  Backups are rotated every 35 days.
  The retention of personal data is limited to what is needed for billing.
  Generated audio is available for download for 24 hours, then deleted.`,
);

quotes(
  'retention',
  'card',
  `Zero data retention.
  Nothing you send is stored.
  Results are cached for 15 minutes.
  Stores no user data.
  Files are processed in memory and never written to disk.
  Task history expires after 7 days.
  The service is stateless.`,
);

quotes(
  'retention',
  'pricing',
  `Team: 90-day log retention
  Data retention: 1 year`,
);

passesOver(
  'retention',
  'privacy',
  `We will respond to your request within 30 days.
  Persistent cookies remain on your hard drive until you delete them.
  If we learn that we have collected information from a child under 13, we will delete it within 10 days.
  You retain all rights to the content that you upload.
  Please keep your password confidential.
  We use your email address to keep you informed about new features.
  We store your data on encrypted disks.
  We maintain physical, electronic and procedural safeguards to protect your information.
  We will give you 30 days' notice before we change this policy.
  This policy explains how we collect, use and retain your information.
  This policy remains in effect until we replace it.
  You may remove your name from our mailing list at any time.
  How long do we keep your data?
  We keep your information private.
  Your information is stored on secure servers behind a firewall.
  We retain third parties to perform services on our behalf.
  We may retain other companies to process your information.
  Your choice will be processed within 10 business days.
  Please allow 10 days for us to remove your email address from our mailing list.
  We are not responsible for information stored by other websites.
  As long as you are logged in, we can see which pages you request.
  You must be at least 18 years old to maintain an account.
  We maintain this site for users at least 13 years of age and store their data securely.
  We do not sell the information that is stored in your account.
  We are not liable for any data stored or transmitted by you.
  Your account will remain active until you tell us otherwise.
  You can delete the app from your phone at any time.`,
);

passesOver(
  'retention',
  'card',
  `Predicts customer retention over 12 months.
  Builds 30-day retention cohorts from your events.
  Deletes duplicate rows from a spreadsheet.
  Helps you keep a diary for 30 days.
  Do not store the key in shared files.
  Access tokens expire after 60 minutes.
  Finds a store that is open for 24 hours.
  Drafts data retention policies for clinics.
  Saves your team 10 hours a week on documents.`,
);

ranks(
  'retention',
  'privacy',
  `Your uploaded documents are deleted after 30 days.
  Account records are kept for six years.
  We keep personal information for as long as necessary.
  We may retain information to comply with the law.`,
);
